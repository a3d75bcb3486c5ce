"""Telling whether an actor waits for something, without knowing for what."""

import os
from collections.abc import Iterable
from contextlib import suppress
from threading import get_native_id

CAN_TELL = os.path.exists("/proc/self/task")
#: A store with no close() may leave a thread behind in every run, so only the newest are read.
MOST_THREADS = 32


def all_asleep(pids: Iterable[int]) -> bool:
    """Whether every other thread of these processes sleeps, and has not woken since just now.

    A thread that is ready to run but has no core is not asleep, so a busy machine changes nothing.
    """
    threads = [
        f"/proc/{pid}/task/{thread}/status"
        for pid in pids
        for thread in _threads(pid)[-MOST_THREADS:]
        if thread != str(get_native_id())
    ]
    first = _wakings(threads)
    return first is not None and first == _wakings(threads)


def _threads(pid: int) -> list[str]:
    with suppress(OSError):  # It has ended.
        return os.listdir(f"/proc/{pid}/task")
    return []


def _wakings(threads: list[str]) -> list[bytes] | None:
    """Each thread's counts of context switches, or None if one of them is awake."""
    counts = []
    for path in reversed(threads):
        with suppress(OSError), open(path, "rb", buffering=0) as file:
            status = file.read(8192)
            if b"State:\tS" not in status:
                return None
            counts.append(status.partition(b"voluntary_ctxt_switches")[2])
    return counts
