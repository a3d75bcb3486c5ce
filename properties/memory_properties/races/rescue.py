"""Ending the threads of a run that is stuck. Python cannot kill one, so each is talked out."""

import ctypes
import os
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from traceback import walk_stack
from types import FrameType, ModuleType

from memory_properties._base.ownership import is_ours, module_of
from memory_properties.races.points import is_the_stores
from memory_properties.races.scheduler import Abandoned

_LOCKS = (type(threading.Lock()), type(threading.RLock()))
#: How many attributes or items away from a frame's variables a lock is looked for.
DEPTH = 3


def rescue(threads: Iterable[threading.Thread], directory: Path) -> None:
    """Have each thread raise `Abandoned` when it next runs, and open the locks in its way."""
    frames = sys._current_frames()
    for thread in threads:
        frame = frames.get(thread.ident or 0)
        if frame is None or _waits_for_us(frame):
            continue
        ident, error = ctypes.c_ulong(thread.ident or 0), ctypes.py_object(Abandoned)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, error)
        named = (frame.f_globals.get(name) for name in frame.f_code.co_names)
        for lock in _locks([*frame.f_locals.values(), *named], DEPTH):
            with suppress(RuntimeError):  # It is not locked.
                # Only its owner may `release` an RLock.
                getattr(lock, "_release_save", lock.release)()
    _unlock_files(directory)


def _waits_for_us(frame: FrameType) -> bool:
    """An idle loop or pool is left whole, and so is a thread that only waits for the others."""
    stack = [each for each, _ in walk_stack(frame)]
    innermost = next((it for it in map(module_of, stack) if it != "threading"), "")
    return is_ours(innermost) or not any(map(is_the_stores, stack))


def _locks(objects: Iterable[object], depth: int) -> Iterator[threading.Lock]:
    for each in objects:
        if isinstance(each, _LOCKS):
            yield each  # type: ignore[misc]
        elif depth and isinstance(each, dict | list | tuple):
            yield from _locks([*(each.values() if isinstance(each, dict) else each)], depth - 1)
        elif depth and not isinstance(each, ModuleType):
            yield from _locks([*getattr(each, "__dict__", {}).values()], depth - 1)


def _unlock_files(directory: Path) -> None:
    if sys.platform == "linux":
        import fcntl

        for descriptor in map(int, os.listdir("/dev/fd")):
            with suppress(OSError):
                if Path(os.readlink(f"/dev/fd/{descriptor}")).is_relative_to(directory):
                    fcntl.flock(descriptor, fcntl.LOCK_UN)
