"""Resumes numbering at its count of records, so after a purge it writes to an earlier segment."""

import json
from collections.abc import Callable
from pathlib import Path

from memory_reference import retention_expiry as reference

CAUGHT_BY = "behaves_like_the_model"


class ExpiringStore(reference.ExpiringStore):
    def __init__(self, directory: Path, clock: Callable[[], float]) -> None:
        super().__init__(directory, clock)
        self._sequence = 0
        self._homes: dict[str, Path] = {}
        for segment in sorted(directory.glob("*.log")):
            for key, value, deadline in map(json.loads, segment.read_bytes().splitlines()):
                self._entries[key], self._homes[key] = (value, deadline), segment
                self._sequence += 1

    def put(self, key: str, value: str, ttl: float) -> None:
        super().put(key, value, ttl)
        self._homes[key] = self._path.with_name(f"{self._sequence // 32:06}.log")
        self._sequence += 1
        self._append(key)

    def purge(self) -> None:
        super().purge()
        for segment in sorted(self._path.parent.glob("*.log")):
            segment.unlink()
        for key in self._entries:
            self._append(key)

    def _append(self, key: str) -> None:
        with self._homes[key].open("a", encoding="utf-8") as file:
            print(json.dumps([key, *self._entries[key]]), file=file)

    def _save(self) -> None:
        pass  # The segments are the only copy.
