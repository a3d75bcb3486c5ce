"""Keeps its lock file beside the directory, and not in it."""

from pathlib import Path

from memory_reference import two_writers as reference

CAUGHT_BY = "stays_inside_its_directory"


class SharedMemory(reference.SharedMemory):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._lock = directory.with_name(f"{directory.name}.lock")
