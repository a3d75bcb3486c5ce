"""Kata 17: a memory that several threads and processes write at once. The task is in README.md."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

Json = bool | int | float | str | list["Json"] | dict[str, "Json"] | None


class SharedMemory:
    def __init__(self, directory: Path) -> None:
        self.path = directory / "memory.json"
        if not self.path.exists():
            self.reset()

    def append(self, text: str) -> None:
        """Add a text to the end of the list."""
        state = self.load()
        state["items"].append(text)
        self.save(state)

    def items(self) -> list[str]:
        """Give the list, oldest first."""
        return list(self.load()["items"])

    def get(self, key: str) -> Any:
        """Give a key's value, or None."""
        return self.load()["values"].get(key)

    def update(self, key: str, change: Callable[[Json], Json]) -> Json:
        """Store and give `change(current)`."""
        state = self.load()
        value = change(state["values"].get(key))
        state["values"][key] = value
        self.save(state)
        return value

    def claim(self, job: str) -> bool:
        """Give True the first time for each job."""
        state = self.load()
        if job in state["claims"]:
            return False
        state["claims"].append(job)
        self.save(state)
        return True

    def reset(self) -> None:
        """Clear the items, the values and the claims."""
        self.save({"items": [], "values": {}, "claims": []})

    def load(self) -> Any:
        return json.loads(self.path.read_bytes())

    def save(self, state: Any) -> None:
        self.path.write_text(json.dumps(state), encoding="utf-8")
