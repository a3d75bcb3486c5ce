"""The one owner of what a check changes for the whole process: the audit hook, the tracer, the
profiler, the collector, and attributes of modules and classes. Whoever uses these holds
`one_check_at_a_time`.
"""

import gc
import sys
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import cache
from types import FrameType
from typing import Any

Auditor = Callable[[str, tuple[Any, ...]], None]
Profiler = Callable[[FrameType, str, Any], None]
Tracer = Callable[[FrameType, str, Any], Any]

one_check_at_a_time = threading.RLock()

# Python audits far more than files, down to reading a frame. Most events cost one lookup here.
_auditors: dict[str, tuple[Auditor, ...]] = {}


@contextmanager
def patched(owner: object, **replacements: object) -> Iterator[None]:
    """Like `unittest.mock.patch.multiple`, which would add asyncio's import to every check."""
    usual = {name: vars(owner)[name] for name in replacements}
    try:
        for name, replacement in replacements.items():
            setattr(owner, name, replacement)
        yield
    finally:
        for name, original in usual.items():
            setattr(owner, name, original)


@contextmanager
def fewer_collections() -> Iterator[None]:
    """With a framework imported, looking through the heap for garbage is a tenth of a check.

    `gc.freeze` saves more, but hides objects from `gc.get_referrers`, which Hypothesis uses.
    """
    thresholds = gc.get_threshold()
    gc.set_threshold(thresholds[0] and max(thresholds[0], 10_000))  # With 0, it is switched off.
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


@contextmanager
def no_collections() -> Iterator[None]:
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@contextmanager
def tracing(tracer: Tracer | None, profiler: Profiler | None) -> Iterator[None]:
    """In this thread alone. `None` leaves what is there, such as a coverage tool."""
    usual_tracer, usual_profiler = sys.gettrace(), sys.getprofile()
    try:
        if tracer:
            sys.settrace(tracer)
        if profiler:
            sys.setprofile(profiler)
        yield
    finally:
        if profiler:
            sys.setprofile(usual_profiler if callable(usual_profiler) else None)
        if tracer:
            sys.settrace(usual_tracer)


def trace_new_threads(tracer: Tracer, profiler: Profiler) -> None:
    """For good, so only in a process of our own."""
    threading.settrace(tracer)
    threading.setprofile(profiler)


def add_auditor(events: Collection[str], auditor: Auditor) -> None:
    _install_audit_hook()
    for event in events:
        _auditors[event] = (*_auditors.get(event, ()), auditor)


@contextmanager
def auditing(events: Collection[str], auditor: Auditor) -> Iterator[None]:
    add_auditor(events, auditor)
    try:
        yield
    finally:
        for event in events:
            _auditors[event] = tuple([each for each in _auditors[event] if each is not auditor])


@contextmanager
def profiling_c_calls(profiler: Profiler) -> Iterator[None]:
    """Call `profiler` before and after each call of a C function, in any thread."""
    active = True

    def profile(frame: FrameType, event: str, function: Any) -> None:
        if event[1] != "_":  # Not c_call, c_return or c_exception.
            return
        if active:
            profiler(frame, event, function)
        else:
            sys.setprofile(None)  # In a thread that has outlived the block.

    def adopt_thread(event: str, args: tuple[Any, ...]) -> None:
        # A pool's thread may be older than the block. It joins when it first opens a file.
        if sys.getprofile() is None:
            sys.setprofile(profile)

    ours, threads = sys.getprofile(), threading.getprofile()
    threading.setprofile(profile)
    sys.setprofile(profile)
    try:
        with auditing(["open"], adopt_thread):
            yield
    finally:
        active = False
        sys.setprofile(ours if callable(ours) else None)
        threading.setprofile(threads)


@cache
def _install_audit_hook() -> None:
    """Python cannot remove an audit hook, so there is one for good, which asks `_auditors`."""

    def hook(event: str, args: tuple[Any, ...]) -> None:
        if event in _auditors:
            for auditor in _auditors[event]:
                auditor(event, args)

    sys.addaudithook(hook)
