"""Kata 4: some things must never be written down. The task is in README.md."""

import json
from collections.abc import Collection
from pathlib import Path
from typing import Any


class Notebook:
    def __init__(self, directory: Path, keep: Collection[str], refuse: Collection[str]) -> None:
        self.path = directory / "records.jsonl"
        self.keep = keep
        self.refuse = refuse

    def save(self, record: dict[str, Any]) -> None:
        """Store what may be kept of `record`."""
        with self.path.open("a", encoding="utf-8") as file:
            file.write(json.dumps(record) + "\n")

    def records(self) -> list[dict[str, Any]]:
        """Give one record for each save, oldest first."""
        try:
            lines = self.path.read_text(encoding="utf-8").splitlines()
        except FileNotFoundError:
            return []
        saved = [json.loads(line) for line in lines]
        return [
            {name: value for name, value in record.items() if name not in self.refuse}
            for record in saved
        ]
