"""Syncs the parent of its directory, one level too high."""

from pathlib import Path

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "acknowledged_saves_survive"


class Checkpointer(reference.Checkpointer):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._directory = directory.parent
