"""Keeps strace and the thread that it traces on one core.

The two take turns, twice for each system call. Waking a core that has gone idle for each turn can
cost more than all the rest of a recording, above all in a virtual machine.
"""

import ctypes
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress


@contextmanager
def one_core() -> Iterator[None]:
    """In this block the calling thread stays where it is, and so does whatever it starts."""
    if sys.platform != "linux":
        yield
        return
    usual, others = os.sched_getaffinity(0), _threads() - {threading.get_native_id()}
    here = ctypes.CDLL(None).sched_getcpu()
    with suppress(OSError, ValueError):  # A sandbox may refuse, which only costs time.
        os.sched_setaffinity(0, {here})
    try:
        yield
    finally:
        for thread in _threads() - others:  # A pool's new threads outlive the block.
            with suppress(OSError):
                os.sched_setaffinity(thread, usual)


def _threads() -> set[int]:
    return set(map(int, os.listdir("/proc/self/task")))
