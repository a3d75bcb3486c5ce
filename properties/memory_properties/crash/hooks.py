"""Python's own ways to watch running code: the audit hook, the profiler and the stack."""

import errno
import functools
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType
from typing import Any

from memory_properties._frames import is_solution

Auditor = Callable[[str, tuple[Any, ...]], None]
CallWatcher = Callable[[FrameType, str, Any], None]

_SUITE = str(Path(__file__).parent.parent) + os.sep
# Calls into these cannot write a file, and are most of all calls.
_HARMLESS = {
    *("builtins", "sys", "time", "math", "re", "zlib", "binascii", "collections", "itertools"),
    *("_json", "_struct", "_hashlib", "_blake2", "_thread", "_codecs", "_abc", "_operator"),
    *("_stat", "_random", "_functools", "_contextvars", "_weakref", "_sre", "_imp"),
}
_READ_ONLY = {
    *("fspath", "stat", "lstat", "fstat", "getpid", "urandom", "fileno", "_path_normpath"),
    *("read", "pread", "readline", "readlink", "listdir", "scandir", "is_dir", "is_file"),
}

_auditors: list[Auditor] = []


@functools.cache
def _install_audit_hook() -> None:
    # An audit hook cannot be removed, so there is one, and it idles between recordings.
    def hook(event: str, args: tuple[Any, ...]) -> None:
        for auditor in _auditors:
            auditor(event, args)

    sys.addaudithook(hook)


@contextmanager
def auditing(auditor: Auditor) -> Iterator[None]:
    _install_audit_hook()
    _auditors.append(auditor)
    try:
        yield
    finally:
        _auditors.remove(auditor)


@contextmanager
def watching_calls(watcher: CallWatcher) -> Iterator[None]:
    """Call `watcher` before and after each C call that might write a file, in any thread."""
    active = True

    def profile(frame: FrameType, event: str, function: Any) -> None:
        if not active:
            sys.setprofile(None)  # In a thread that has outlived the recording.
        elif (
            event[1] == "_"  # c_call, c_return or c_exception
            and _might_write(function)
            and not _is_our_own(frame)
        ):
            watcher(frame, event, function)

    def adopt_thread(event: str, args: tuple[Any, ...]) -> None:
        # A pool's thread may be older than the recording. It joins when it first opens a file.
        if event == "open" and sys.getprofile() is None:
            sys.setprofile(profile)

    ours, threads = sys.getprofile(), threading.getprofile()
    threading.setprofile(profile)
    sys.setprofile(profile)
    try:
        with auditing(adopt_thread):
            yield
    finally:
        active = False
        sys.setprofile(ours if callable(ours) else None)
        threading.setprofile(threads)


def _is_our_own(frame: FrameType) -> bool:
    # The shim's pwritev writes on the solution's behalf.
    return frame.f_code.co_filename.startswith(_SUITE) and frame.f_code.co_name != "pwritev"


def _might_write(function: Any) -> bool:
    module = function.__module__ or type(function.__self__).__module__
    if module in _HARMLESS:
        return bool(function.__name__ == "print")
    return function.__name__ not in _READ_ONLY


def solution_line(frame: FrameType | None) -> str:
    """The innermost line on the stack that is neither the suite's nor a library's."""
    while frame:
        if name := _solution_file(frame.f_code.co_filename):
            return f"{name}:{frame.f_lineno}"
        if frame.f_code.co_filename.endswith(f"crash{os.sep}recorder.py"):
            break  # Further out is whoever started the check.
        frame = frame.f_back
    return ""


@functools.cache
def _solution_file(path: str) -> str:
    return os.path.basename(path) if is_solution(path) else ""


def own_mount(directory: Path) -> Auditor:
    """An auditor under which `directory` is a file system of its own, as a volume would be."""
    prefix = str(directory) + os.sep

    def inside(path: Any, dir_fd: int | None) -> bool | None:
        text = os.fsdecode(path)
        if text.startswith("/proc/") or (dir_fd not in (None, -1) and not os.path.isabs(text)):
            return None
        return (os.path.realpath(os.path.dirname(text)) + os.sep).startswith(prefix)

    def auditor(event: str, args: tuple[Any, ...]) -> None:
        if event in ("os.rename", "os.link"):
            source, target, source_fd, target_fd = args
            if {inside(source, source_fd), inside(target, target_fd)} == {True, False}:
                raise OSError(errno.EXDEV, os.strerror(errno.EXDEV), source, None, target)

    return auditor
