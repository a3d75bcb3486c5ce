"""Takes any lock file that it finds on opening for a leftover, though another process may hold
it."""

from pathlib import Path

from memory_reference import two_writers as reference

CAUGHT_BY = "processes_open_at_any_moment"


class SharedMemory(reference.SharedMemory):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._lock.unlink(missing_ok=True)
