"""Drafts in a folder of their own, and syncs that one and not the one that gains the name."""

import os
from pathlib import Path

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "acknowledged_saves_survive"


class Checkpointer(reference.Checkpointer):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._draft = directory / "drafts" / "state.json"
        self._draft.parent.mkdir(exist_ok=True)
        super()._sync_directory()

    def _sync_directory(self) -> None:
        descriptor = os.open(self._draft.parent, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
