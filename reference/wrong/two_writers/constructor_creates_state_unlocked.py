"""Makes a missing state file in the constructor, without the lock, and can wipe a first write."""

from pathlib import Path

from memory_reference import two_writers as reference

CAUGHT_BY = "processes_open_at_any_moment"


class SharedMemory(reference.SharedMemory):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        if not self._path.exists():
            self._path.write_text('{"items": [], "values": {}, "claims": {}}')
