"""Gives each draft a new name and trusts finally to remove it, which a kill never runs."""

import uuid
from typing import Any

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "nothing_piles_up"


class Checkpointer(reference.Checkpointer):
    def save(self, state: dict[str, Any]) -> None:
        self._draft = self._directory / f"{uuid.uuid4().hex}.tmp"
        try:
            super().save(state)
        finally:
            self._draft.unlink(missing_ok=True)
