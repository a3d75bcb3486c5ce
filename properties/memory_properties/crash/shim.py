"""Lets the in-process recorder see which file a sync is for. Python audits no sync call.

While nothing is being recorded, each wrapper only calls the function that it wraps.
"""

import functools
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from typing import Any

from memory_properties._isolation.hooks import patched

if sys.platform != "win32":
    import fcntl

__all__ = ["install"]

# Hears of each sync that the kernel has accepted: of its descriptor (None for everything), and of
# its bytes if it covers only some. It may raise, to make the sync fail.
Listener = Callable[[int | None, range | None], None]

_listener: Listener | None = None
_for_good: ExitStack | None = None


def install() -> None:
    """Wrap the sync calls for good. Call it before the code under test is imported."""
    global _for_good
    _for_good = _for_good or _wrap_all()


def came_first() -> bool:
    """Whether the code under test can be taken to hold no unwrapped sync function."""
    return _for_good is not None


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Report syncs to `listener`, and leave the standard library as it was afterwards."""
    wrappers = nullcontext() if came_first() else _wrap_all()
    with wrappers, patched(sys.modules[__name__], _listener=listener):
        yield


def _wrap_all() -> ExitStack:
    wraps: dict[str, Callable[[Any], Any]]
    wraps = {"fsync": _wrap_fsync, "fdatasync": _wrap_fsync, "sync": _wrap_sync}
    stack = ExitStack()
    if sys.platform != "win32":
        wraps["pwritev"] = _wrap_pwritev
        if hasattr(fcntl, "F_FULLFSYNC"):
            stack.enter_context(patched(fcntl, fcntl=_wrap_fcntl(fcntl.F_FULLFSYNC, fcntl.fcntl)))
    present = {name: wrap(getattr(os, name)) for name, wrap in wraps.items() if hasattr(os, name)}
    stack.enter_context(patched(os, **present))
    return stack


def _report(file: Any, span: range | None = None) -> None:
    if _listener is not None:
        _listener(file.fileno() if hasattr(file, "fileno") else file, span)


class _Wrapper:
    """Not a function, so that as a class attribute it binds no `self`, just like a builtin."""

    def __init__(self, original: Any, call: Callable[..., Any]) -> None:
        functools.update_wrapper(self, original)
        self._call = call

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._call(*args, **kwargs)


def _wrap_fsync(original: Callable[..., None]) -> _Wrapper:
    def fsync(fd: Any) -> None:
        original(fd)  # Only the kernel knows which syncs it refuses, such as one through O_PATH.
        _report(fd)

    return _Wrapper(original, fsync)


def _wrap_sync(original: Callable[[], None]) -> _Wrapper:
    def sync() -> None:
        if _listener is None:  # It cannot fail, and would flush every disk of the machine.
            original()
        _report(None)

    return _Wrapper(original, sync)


def _wrap_fcntl(full_sync: int, original: Callable[..., Any]) -> _Wrapper:
    def control(file: Any, command: int, *rest: Any) -> Any:
        result = original(file, command, *rest)
        if command == full_sync:
            _report(file)
        return result

    return _Wrapper(original, control)


if sys.platform != "win32":

    def _wrap_pwritev(original: Callable[..., int]) -> _Wrapper:
        def pwritev(descriptor: int, buffers: Any, offset: int, flags: int = 0, /) -> int:
            written = original(descriptor, buffers, offset, flags)
            if written and flags & (getattr(os, "RWF_SYNC", 0) | getattr(os, "RWF_DSYNC", 0)):
                end = _end_of_write(descriptor, offset, written, flags)
                _report(descriptor, range(end - written, end))
            return written

        return _Wrapper(original, pwritev)

    def _end_of_write(descriptor: int, offset: int, written: int, flags: int) -> int:
        opened_to_append = fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_APPEND
        if opened_to_append or flags & getattr(os, "RWF_APPEND", 0):
            return os.fstat(descriptor).st_size
        return os.lseek(descriptor, 0, os.SEEK_CUR) if offset == -1 else offset + written
