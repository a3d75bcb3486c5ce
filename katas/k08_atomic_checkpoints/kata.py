"""Kata 8: a checkpoint that survives a crash at any point. The task is in README.md."""

import json
from pathlib import Path
from typing import Any


class Checkpointer:
    def __init__(self, directory: Path) -> None:
        self.path = directory / "state.json"

    def save(self, state: dict[str, Any]) -> None:
        """Replace the checkpoint with `state`."""
        self.path.write_text(json.dumps(state), encoding="utf-8")

    def load(self) -> dict[str, Any] | None:
        """Give the last state saved, or None if nothing was ever saved."""
        try:
            state: dict[str, Any] = json.loads(self.path.read_text(encoding="utf-8"))
        except FileNotFoundError:
            return None
        return state
