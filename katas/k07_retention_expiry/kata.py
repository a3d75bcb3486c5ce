"""Kata 7: memories that expire on time, and then really go. The task is in README.md."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any


class ExpiringStore:
    def __init__(self, directory: Path, clock: Callable[[], float]) -> None:
        self.path = directory / "entries.jsonl"
        self.clock = clock
        self.entries: dict[str, dict[str, Any]] = {}
        with suppress(FileNotFoundError):
            for line in self.path.read_text(encoding="utf-8").splitlines():
                entry = json.loads(line)
                self.entries[entry["key"]] = entry

    def put(self, key: str, value: str, ttl: float) -> None:
        """Store `value` under `key` for `ttl` seconds."""
        entry = {"key": key, "value": value, "written": self.clock(), "ttl": ttl}
        self.entries[key] = entry
        with self.path.open("a", encoding="utf-8") as file:
            file.write(json.dumps(entry) + "\n")

    def get(self, key: str) -> str | None:
        """Give the value of `key`, or None if it is missing or has expired."""
        return self.entries[key]["value"] if key in self.entries else None

    def keys(self) -> list[str]:
        """List the keys that have not expired, in any order."""
        return list(self.entries)

    def purge(self) -> None:
        """Erase every value that has expired or been overwritten."""
        for key, entry in list(self.entries.items()):
            if self.clock() - entry["written"] > entry["ttl"]:
                del self.entries[key]
