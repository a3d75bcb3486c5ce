"""Removes the lock file on release, so a waiter and a newcomer lock different files."""

from collections.abc import Iterator
from contextlib import contextmanager

from memory_reference import two_writers as reference

CAUGHT_BY = "processes_lose_no_write"


class SharedMemory(reference.SharedMemory):
    @contextmanager
    def _locked(self) -> Iterator[None]:
        with super()._locked():
            try:
                yield
            finally:
                self._lock.unlink(missing_ok=True)
