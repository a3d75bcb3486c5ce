"""Builds the name of its draft from that of the directory, so the draft lands outside."""

from pathlib import Path

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "stays_inside_its_directory"


class Checkpointer(reference.Checkpointer):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._draft = directory.with_suffix(".tmp")
