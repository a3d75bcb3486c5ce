"""Removes the lock file with the data in a reset, so a waiter and a newcomer lock different
files."""

from memory_reference import two_writers as reference

CAUGHT_BY = "processes_lose_no_write"


class SharedMemory(reference.SharedMemory):
    def reset(self) -> None:
        with self._locked():
            self._path.unlink(missing_ok=True)
            self._lock.unlink(missing_ok=True)
