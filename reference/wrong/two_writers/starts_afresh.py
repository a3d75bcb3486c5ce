"""Starts every instance with an empty memory."""

from pathlib import Path

from memory_reference import two_writers as reference

CAUGHT_BY = "survives_reopening"


class SharedMemory(reference.SharedMemory):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self.reset()
