"""Replays the segments of its log in order of name, where 10 comes before 9."""

import json
from collections.abc import Callable
from pathlib import Path

from memory_reference import retention_expiry as reference

CAUGHT_BY = "holds_up_with_age"


class ExpiringStore(reference.ExpiringStore):
    def __init__(self, directory: Path, clock: Callable[[], float]) -> None:
        super().__init__(directory, clock)
        segments = sorted(directory.glob("*.log"))
        for segment in segments:
            for key, value, deadline in map(json.loads, segment.read_bytes().splitlines()):
                self._entries[key] = (value, deadline)
        self._active = max((int(segment.stem) for segment in segments), default=0)

    def put(self, key: str, value: str, ttl: float) -> None:
        super().put(key, value, ttl)
        with self._path.with_name(f"{self._active}.log").open("ab") as file:
            file.write(json.dumps([key, *self._entries[key]]).encode() + b"\n")
            if file.tell() > 8192:
                self._active += 1

    def purge(self) -> None:
        super().purge()
        super()._save()
        for segment in list(self._path.parent.glob("*.log")):
            segment.unlink()

    def _save(self) -> None:
        pass  # Only a purge writes the whole file.
