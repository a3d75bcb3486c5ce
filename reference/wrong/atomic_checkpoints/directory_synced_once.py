"""Syncs the directory only when the name is new, though every rename changes it."""

import json
import os
from typing import Any

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "acknowledged_saves_survive"


class Checkpointer(reference.Checkpointer):
    def save(self, state: dict[str, Any]) -> None:
        is_new = not self._path.exists()
        self._write(self._draft, json.dumps(state).encode())
        os.replace(self._draft, self._path)
        if is_new:
            self._sync_directory()
