"""Skips a save that the file already holds, though a killed process may not have synced it."""

import json
from typing import Any

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "acknowledged_saves_survive"


class Checkpointer(reference.Checkpointer):
    def save(self, state: dict[str, Any]) -> None:
        if json.dumps(state) != json.dumps(self.load()):
            super().save(state)
