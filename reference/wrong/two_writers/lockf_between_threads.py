"""Locks with lockf, whose lock belongs to the process, so it does not keep out another thread."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager

from memory_reference import two_writers as reference

CAUGHT_BY = "threads_lose_no_write"


class SharedMemory(reference.SharedMemory):
    @contextmanager
    def _locked(self) -> Iterator[None]:
        with self._lock.open("a") as lock:
            fcntl.lockf(lock, fcntl.LOCK_EX)
            yield
