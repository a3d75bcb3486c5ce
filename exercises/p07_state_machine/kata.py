"""Exercise p7: a right solution. Break it on purpose, and see whether `pytest` notices."""

import json
from pathlib import Path


class Memory:
    def __init__(self, directory: Path) -> None:
        self._path = directory / "memory.json"
        try:
            self._entries: dict[str, int] = json.loads(self._path.read_bytes())
        except FileNotFoundError:
            self._entries = {}

    def put(self, key: str, value: int) -> None:
        self._entries[key] = value
        self._save()

    def get(self, key: str) -> int | None:
        return self._entries.get(key)

    def forget(self, key: str) -> None:
        self._entries.pop(key, None)
        self._save()

    def _save(self) -> None:
        self._path.write_text(json.dumps(self._entries), encoding="utf-8")
