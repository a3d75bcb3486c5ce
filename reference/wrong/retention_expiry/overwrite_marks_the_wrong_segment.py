"""Purges only marked segments, and an overwrite marks the new value's, not the old value's."""

import json
from collections.abc import Callable
from pathlib import Path

from memory_reference import retention_expiry as reference

CAUGHT_BY = "purge_erases_the_files"


class ExpiringStore(reference.ExpiringStore):
    def __init__(self, directory: Path, clock: Callable[[], float]) -> None:
        super().__init__(directory, clock)
        self._homes: dict[str, Path] = {}
        self._marked: set[Path] = set()
        self._active = directory / "000000.log"
        for self._active in sorted(directory.glob("*.log")):
            for key, value, deadline in map(json.loads, self._active.read_bytes().splitlines()):
                self._entries[key] = (value, deadline)
                self._index(key)

    def put(self, key: str, value: str, ttl: float) -> None:
        super().put(key, value, ttl)
        self._index(key)
        with self._active.open("ab") as file:
            file.write(self._line(key))
            if file.tell() > 4096:
                self._active = self._active.with_stem(f"{int(self._active.stem) + 1:06}")

    def purge(self) -> None:
        super().purge()
        self._marked |= {self._homes.pop(key) for key in self._homes.keys() - self._entries.keys()}
        while self._marked:
            segment = self._marked.pop()
            keys = [key for key, home in self._homes.items() if home == segment]
            segment.write_bytes(b"".join(map(self._line, keys)))

    def _index(self, key: str) -> None:
        if key in self._homes:
            self._marked.add(self._active)
        self._homes[key] = self._active

    def _line(self, key: str) -> bytes:
        return json.dumps([key, *self._entries[key]]).encode() + b"\n"

    def _save(self) -> None:
        pass  # The segments are the only copy.
