"""Tidies away the lock file as it closes, though another process may hold it."""

from memory_reference import two_writers as reference

CAUGHT_BY = "processes_open_at_any_moment"


class SharedMemory(reference.SharedMemory):
    def close(self) -> None:
        self._lock.unlink(missing_ok=True)
