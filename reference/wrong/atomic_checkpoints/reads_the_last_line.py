"""Reads its one record with splitlines, which also splits at U+2028 inside a string."""

import json
import os
from typing import Any

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "any_json_survives"


class Checkpointer(reference.Checkpointer):
    def save(self, state: dict[str, Any]) -> None:
        self._write(self._draft, json.dumps(state, ensure_ascii=False).encode() + b"\n")
        os.replace(self._draft, self._path)
        self._sync_directory()

    def load(self) -> dict[str, Any] | None:
        if not self._path.exists():
            return None
        return dict(json.loads(self._path.read_text(encoding="utf-8").splitlines()[-1]))
