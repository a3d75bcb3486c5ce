"""Sweeps old drafts on opening only, so each refused state leaves one until then."""

import uuid
from pathlib import Path
from typing import Any

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "nothing_piles_up"


class Checkpointer(reference.Checkpointer):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        for draft in directory.glob("*.tmp"):
            draft.unlink()

    def save(self, state: dict[str, Any]) -> None:
        self._draft = self._directory / f"{uuid.uuid4().hex}.tmp"
        self._draft.touch()
        super().save(state)
