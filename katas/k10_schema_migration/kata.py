"""Kata 10: a state file that knows its version. The task is in README.md."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

State = dict[str, Any]


class StateFile:
    def __init__(self, directory: Path, version: int) -> None:
        self.path = directory / "state.json"
        self.version = version

    def save(self, state: State) -> None:
        """Store `state` at this version."""
        document = {"schema_version": self.version, "state": state}
        self.path.write_text(json.dumps(document), encoding="utf-8")

    def load(self) -> State | None:
        """Give the stored state, or None if there is no file."""
        try:
            state: State = json.loads(self.path.read_text(encoding="utf-8"))["state"]
        except FileNotFoundError:
            return None
        return state

    def migrate(self, steps: Mapping[int, Callable[[State], State]]) -> None:
        """Bring the file up to this version. `steps[n]` turns version n into n + 1."""
        state = self.load()
        if state is not None:
            for step in steps.values():
                state = step(state)
            self.save(state)
