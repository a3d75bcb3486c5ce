"""Right solutions that are built differently."""

import json
from pathlib import Path


class LogOfChanges:
    def __init__(self, directory: Path) -> None:
        self._path = directory / "changes.jsonl"
        self._path.touch()
        self._latest = dict(map(json.loads, self._path.read_bytes().splitlines()))

    def put(self, key: str, value: int | None) -> None:
        self._latest[key] = value
        with self._path.open("a", encoding="utf-8") as file:
            print(json.dumps([key, value]), file=file)

    def get(self, key: str) -> int | None:
        return self._latest.get(key)

    def forget(self, key: str) -> None:
        self.put(key, None)
