"""Kata 3: "forget everything" must mean everything. The task is in README.md."""

import json
from contextlib import suppress
from pathlib import Path


class SessionMemory:
    def __init__(self, directory: Path) -> None:
        self.values_path = directory / "values.json"
        self.history_path = directory / "history.jsonl"
        self.values: dict[str, str] = {}
        with suppress(FileNotFoundError):
            self.values = json.loads(self.values_path.read_text(encoding="utf-8"))

    def set(self, name: str, value: str) -> None:
        """Store `value` under `name`."""
        self.values[name] = value
        self.values_path.write_text(json.dumps(self.values), encoding="utf-8")

    def get(self, name: str) -> str | None:
        """Give the value of `name`, or None if it is not set."""
        return self.values.get(name)

    def record(self, text: str) -> None:
        """Add `text` to the history."""
        with self.history_path.open("a", encoding="utf-8") as file:
            file.write(json.dumps(text) + "\n")

    def recent(self) -> list[str]:
        """Give the last 5 texts, oldest first."""
        try:
            lines = self.history_path.read_text(encoding="utf-8").splitlines()
        except FileNotFoundError:
            return []
        return [json.loads(line) for line in lines[-5:]]

    def reset(self) -> None:
        """Forget everything."""
        self.values = {}
