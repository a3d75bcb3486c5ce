"""Limits that the operating system puts on the worker, where it has them."""

import ctypes
import os
import struct
import sys
from collections.abc import Iterable
from contextlib import suppress

# From linux/landlock.h and linux/prctl.h. The call numbers are the same on every architecture.
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_WRITE_FILE, _REMOVE_FILE, _MAKE_FILE, _REFER, _TRUNCATE = (1 << n for n in (1, 5, 8, 13, 14))
_REMOVE_AND_MAKE_ANYTHING = 0b1_1111_1111 << 4
_PR_SET_NO_NEW_PRIVS = 38


def leave_no_core_dump() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def confine_writes(folders: Iterable[str], *, shared_memory: bool = True) -> bool:
    """Let this process and its children write only under `folders`. False without Landlock.

    Unlike an audit hook, this also stops C libraries, SQL's ATTACH and child processes.
    """
    if sys.platform != "linux":
        return False
    version = _syscall(_CREATE_RULESET, None, 0, 1)
    if version < 2:  # Version 1 forbids every rename from one folder to another.
        return False
    truncate = _TRUNCATE if version >= 3 else 0
    everything = _WRITE_FILE | _REMOVE_AND_MAKE_ANYTHING | _REFER | truncate
    allowed = {
        os.devnull: _WRITE_FILE | truncate,
        "/dev/shm": _WRITE_FILE | _MAKE_FILE | _REMOVE_FILE | truncate,  # For semaphores.
        **dict.fromkeys(folders, everything),
    }
    if not shared_memory:
        del allowed["/dev/shm"]
    ruleset = _syscall(_CREATE_RULESET, struct.pack("=Q", everything), 8, 0)
    for path, rights in allowed.items():
        with suppress(FileNotFoundError):
            descriptor = os.open(path, os.O_PATH)
            _syscall(_ADD_RULE, ruleset, 1, struct.pack("=Qi", rights, descriptor), 0)
            os.close(descriptor)
    _prctl(_PR_SET_NO_NEW_PRIVS, 1)
    confined = _syscall(_RESTRICT_SELF, ruleset, 0) == 0
    os.close(ruleset)
    return confined


def _syscall(*args: int | bytes | None) -> int:
    return int(ctypes.CDLL(None).syscall(*(_as_c(arg) for arg in args)))


def _prctl(option: int, value: int) -> None:
    ctypes.CDLL(None).prctl(*map(_as_c, (option, value, 0, 0, 0)))


def _as_c(arg: int | bytes | None) -> object:
    return ctypes.c_long(arg) if isinstance(arg, int) else arg
