"""Syncs the name of its folder only on creating it, though that process may be killed first."""

from pathlib import Path

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "acknowledged_saves_survive"


class Checkpointer(reference.Checkpointer):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        folder = directory / "checkpoints"
        if not folder.exists():
            folder.mkdir()
            self._sync_directory()
        super().__init__(folder)
