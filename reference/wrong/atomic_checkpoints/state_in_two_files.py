"""Replaces two files, each atomically, so a crash between them mixes two states."""

import json
import os
from typing import Any

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "crash_at_any_point_keeps_state_consistent"


class Checkpointer(reference.Checkpointer):
    def save(self, state: dict[str, Any]) -> None:
        parts = {"keys": json.dumps(list(state)), "values": json.dumps(list(state.values()))}
        for name, text in parts.items():
            self._write(self._draft, text.encode())
            os.replace(self._draft, self._directory / name)
            self._sync_directory()

    def load(self) -> dict[str, Any] | None:
        if not (self._directory / "values").exists():
            return None
        keys = json.loads((self._directory / "keys").read_bytes())
        values = json.loads((self._directory / "values").read_bytes())
        return dict(zip(keys, values, strict=False))
