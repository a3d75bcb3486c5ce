"""What a recorder learns from running code: its C calls, its current line, and its renames."""

import errno
import os
from contextlib import AbstractContextManager
from io import BufferedReader
from pathlib import Path
from types import FrameType
from typing import Any

from memory_properties._base.ownership import is_ours, is_users, module_of
from memory_properties._isolation.hooks import Profiler, auditing, profiling_c_calls
from memory_properties.crash import shim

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


def watching_calls(watcher: Profiler) -> AbstractContextManager[None]:
    """Call `watcher` before and after each C call that might write a file, in any thread."""

    def profiler(frame: FrameType, event: str, function: Any) -> None:
        if not _is_the_checkers(frame) and _might_write(function):
            watcher(frame, event, function)

    return profiling_c_calls(profiler)


def _is_the_checkers(frame: FrameType) -> bool:
    module = module_of(frame)
    if module == shim.__name__:
        return frame.f_code.co_name != "pwritev"  # That one writes on the solution's behalf.
    return is_ours(module)


def _might_write(function: Any) -> bool:
    owner = type(function.__self__)
    if (function.__module__ or owner.__module__) in _HARMLESS:
        return bool(function.__name__ == "print")
    return not (function.__name__ in _READ_ONLY or owner is BufferedReader or function is os.close)


def solution_line(frame: FrameType | None) -> str:
    """The innermost line on the stack that is neither the suite's nor a library's."""
    while frame:
        if is_users(frame):
            return f"{os.path.basename(frame.f_code.co_filename)}:{frame.f_lineno}"
        if module_of(frame) == f"{__package__}.recorder":
            break  # Further out is whoever started the check.
        frame = frame.f_back
    return ""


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
