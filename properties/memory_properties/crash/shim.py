"""Lets the in-process recorder see which file a sync is for. Python audits no sync call.

While nothing is being recorded, each wrapper only calls the function that it wraps.
"""

import functools
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

__all__ = ["install"]

# Given a descriptor (None for "everything"), says whether it has dealt with the sync.
Listener = Callable[[int | None], bool]

_listener: Listener | None = None
_installed = False


def install() -> None:
    """Wrap the sync calls for good. Call it before the code under test is imported."""
    global _installed
    if not _installed:
        _installed = True
        _wrap_all()


def came_first() -> bool:
    """Whether the code under test can be taken to hold no unwrapped sync function."""
    return _installed


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Report syncs to `listener`, and leave the standard library as it was afterwards."""
    global _listener
    replaced = [] if _installed else _wrap_all()
    previous, _listener = _listener, listener
    try:
        yield
    finally:
        _listener = previous
        for module, name, original in replaced:
            setattr(module, name, original)


def _wrap_all() -> list[tuple[ModuleType, str, Any]]:
    targets: list[tuple[ModuleType, str, Callable[[Any], Any]]]
    targets = [(os, name, _wrap_sync) for name in ("fsync", "fdatasync", "sync")]
    targets.append((os, "pwritev", _wrap_pwritev))
    if sys.platform != "win32":
        import fcntl

        if hasattr(fcntl, "F_FULLFSYNC"):
            targets.append((fcntl, "fcntl", functools.partial(_wrap_fcntl, fcntl.F_FULLFSYNC)))
    replaced = []
    for module, name, wrap in targets:
        if original := getattr(module, name, None):
            setattr(module, name, wrap(original))
            replaced.append((module, name, original))
    return replaced


def _handled(file: Any) -> bool:
    if _listener is None:
        return False
    return _listener(file.fileno() if hasattr(file, "fileno") else file)


class _Wrapper:
    """Not a function, so that as a class attribute it binds no `self`, just like a builtin."""

    def __init__(self, original: Any, call: Callable[..., Any]) -> None:
        functools.update_wrapper(self, original)
        self._call = call

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._call(*args, **kwargs)


def _wrap_sync(original: Callable[..., None]) -> _Wrapper:
    def sync(*args: Any, **kwargs: Any) -> None:
        files = [*args, *kwargs.values()]
        if original.__name__ == "sync":
            handled = not files and _handled(None)
        else:
            handled = len(files) == 1 and files[0] is not None and _handled(files[0])
        if not handled:
            original(*args, **kwargs)

    return _Wrapper(original, sync)


def _wrap_pwritev(original: Callable[..., int]) -> _Wrapper:
    def pwritev(descriptor: int, buffers: Any, offset: int, flags: int = 0, /) -> int:
        written = original(descriptor, buffers, offset, flags)
        if flags & (getattr(os, "RWF_SYNC", 0) | getattr(os, "RWF_DSYNC", 0)):
            _handled(descriptor)
        return written

    return _Wrapper(original, pwritev)


def _wrap_fcntl(full_sync: int, original: Callable[..., Any]) -> _Wrapper:
    def control(file: Any, command: int, *rest: Any) -> Any:
        return 0 if command == full_sync and _handled(file) else original(file, command, *rest)

    return _Wrapper(original, control)
