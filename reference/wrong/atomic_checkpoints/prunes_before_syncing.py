"""Removes the old generation before the name of the new one is durable."""

import json
import os
from typing import Any

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "acknowledged_saves_survive"


class Checkpointer(reference.Checkpointer):
    def save(self, state: dict[str, Any]) -> None:
        older = sorted(self._directory.glob("*.json"))
        number = int(older[-1].stem) + 1 if older else 0
        self._write(self._draft, json.dumps(state).encode())
        os.replace(self._draft, self._directory / f"{number:09}.json")
        for path in older:
            path.unlink()
        self._sync_directory()

    def load(self) -> dict[str, Any] | None:
        self._path = max(self._directory.glob("*.json"), default=self._path)
        return super().load()
