"""Kata 6: one store, many owners, and no leaks between them. The task is in README.md."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol


class Caller(Protocol):
    """Who is asking. The checker passes in objects with these three attributes."""

    app: str
    user: str
    device: str


class ScopedStore:
    def __init__(self, directory: Path) -> None:
        self.path = directory / "store.json"
        self.entries: dict[str, Any] = {}
        with suppress(FileNotFoundError):
            self.entries = json.loads(self.path.read_text(encoding="utf-8"))

    def put(self, caller: Caller, key: str, value: Any) -> None:
        """Store `value` under `key` for the caller's owner."""
        self.entries[f"{caller.app}:{caller.user}:{key}"] = value
        self.save()

    def get(self, caller: Caller, key: str) -> Any:
        """Give the owner's value for `key`, or None if there is none."""
        return self.entries.get(f"{caller.app}:{caller.user}:{key}")

    def keys(self, caller: Caller) -> list[str]:
        """List the owner's keys, in any order."""
        prefix = f"{caller.app}:{caller.user}"
        return [name[len(prefix) + 1 :] for name in self.entries if name.startswith(prefix)]

    def forget(self, caller: Caller) -> None:
        """Remove all of the owner's entries."""
        for key in self.keys(caller):
            self.entries.pop(f"{caller.app}:{caller.user}:{key}", None)
        self.save()

    def save(self) -> None:
        self.path.write_text(json.dumps(self.entries), encoding="utf-8")
