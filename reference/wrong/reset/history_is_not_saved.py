"""Loads its values on reopening, but not its history."""

from pathlib import Path

from memory_reference import reset as reference

CAUGHT_BY = "survives_reopening"


class SessionMemory(reference.SessionMemory):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._texts = []
