"""Finishes an interrupted save on opening, although the draft may be torn."""

import os
from pathlib import Path

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "crash_at_any_point_keeps_state_consistent"


class Checkpointer(reference.Checkpointer):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        if self._draft.exists():
            os.replace(self._draft, self._path)
