"""Syncs the directory before the rename that it should make durable."""

import json
import os
from typing import Any

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "acknowledged_saves_survive"


class Checkpointer(reference.Checkpointer):
    def save(self, state: dict[str, Any]) -> None:
        self._write(self._draft, json.dumps(state).encode())
        self._sync_directory()
        os.replace(self._draft, self._path)
