"""Python's own ways to watch running code: the audit hook, the profiler and the stack."""

import errno
import functools
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from io import BufferedReader
from pathlib import Path
from types import FrameType
from typing import Any

from memory_properties._audit import auditing
from memory_properties._frames import is_solution
from memory_properties.crash import shim

CallWatcher = Callable[[FrameType, str, Any], None]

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


@contextmanager
def watching_calls(watcher: CallWatcher) -> Iterator[None]:
    """Call `watcher` before and after each C call that might write a file, in any thread."""
    active = True

    def profile(frame: FrameType, event: str, function: Any) -> None:
        if event[1] != "_":  # Not c_call, c_return or c_exception.
            return
        if not active:
            sys.setprofile(None)  # In a thread that has outlived the recording.
        elif not _is_our_own(frame) and _might_write(function):
            watcher(frame, event, function)

    def adopt_thread(event: str, args: tuple[Any, ...]) -> None:
        # A pool's thread may be older than the recording. It joins when it first opens a file.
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


def _is_our_own(frame: FrameType) -> bool:
    module = frame.f_globals.get("__name__", "")  # Reading f_code is audited, which is slow.
    if module == shim.__name__:
        return frame.f_code.co_name != "pwritev"  # That one writes on the solution's behalf.
    return str(module).startswith("memory_properties.")


def _might_write(function: Any) -> bool:
    owner = type(function.__self__)
    if (function.__module__ or owner.__module__) in _HARMLESS:
        return bool(function.__name__ == "print")
    return not (function.__name__ in _READ_ONLY or owner is BufferedReader or function is os.close)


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


def own_mount(directory: Path) -> AbstractContextManager[None]:
    """In this block `directory` is a file system of its own, as a volume would be."""
    prefix = str(directory) + os.sep

    def inside(path: Any, dir_fd: int | None) -> bool | None:
        text = os.fsdecode(path)
        if text.startswith("/proc/") or (dir_fd not in (None, -1) and not os.path.isabs(text)):
            return None
        parent = os.path.dirname(text)
        return parent + os.sep == prefix or (os.path.realpath(parent) + os.sep).startswith(prefix)

    def auditor(event: str, args: tuple[Any, ...]) -> None:
        source, target, source_fd, target_fd = args
        if {inside(source, source_fd), inside(target, target_fd)} == {True, False}:
            raise OSError(errno.EXDEV, os.strerror(errno.EXDEV), source, None, target)

    return auditing(["os.rename", "os.link"], auditor)
