"""Overwrites in place when the length is the same, as if one small write could not tear."""

import json
import os
from typing import Any

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "crash_at_any_point_keeps_state_consistent"


class Checkpointer(reference.Checkpointer):
    def save(self, state: dict[str, Any]) -> None:
        data = json.dumps(state).encode()
        if not self._path.exists() or self._path.stat().st_size != len(data):
            super().save(state)
            return
        with self._path.open("r+b") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        self._sync_directory()
