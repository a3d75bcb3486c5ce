"""Syncs everything, but writes over the only copy."""

import json
from typing import Any

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "crash_at_any_point_keeps_state_consistent"


class Checkpointer(reference.Checkpointer):
    def save(self, state: dict[str, Any]) -> None:
        self._write(self._path, json.dumps(state).encode())
        self._sync_directory()
