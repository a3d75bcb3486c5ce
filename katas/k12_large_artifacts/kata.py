"""Kata 12: small checkpoints beside large artifacts. The task is in README.md."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any


class Workspace:
    def __init__(self, directory: Path) -> None:
        self.path = directory / "checkpoint.json"

    def save(self, state: dict[str, Any], attach: Mapping[str, bytes | None] | None = None) -> None:
        """Set the state, and add, replace or (with None) remove the named artifacts."""
        artifacts = self.checkpoint()["artifacts"]
        for name, content in (attach or {}).items():
            if content is None:
                artifacts.pop(name, None)
            else:
                artifacts[name] = content.hex()
        self.path.write_text(json.dumps({"state": state, "artifacts": artifacts}), encoding="utf-8")

    def load(self) -> dict[str, Any] | None:
        """Give the last state saved, or None if nothing was ever saved."""
        state: dict[str, Any] | None = self.checkpoint()["state"]
        return state

    def names(self) -> list[str]:
        """Give the names of the artifacts, in any order."""
        return list(self.checkpoint()["artifacts"])

    def read(self, name: str) -> bytes:
        """Give an artifact's content, or raise KeyError."""
        return bytes.fromhex(self.checkpoint()["artifacts"][name])

    def checkpoint(self) -> Any:
        try:
            return json.loads(self.path.read_text(encoding="utf-8"))
        except FileNotFoundError:
            return {"state": None, "artifacts": {}}
