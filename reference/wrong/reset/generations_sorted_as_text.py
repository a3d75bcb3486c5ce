"""Begins a new file every 32 writes and opens the last by name, where 9 comes after 10."""

import json
from pathlib import Path

from memory_reference import reset as reference

CAUGHT_BY = "holds_up_with_age"


class SessionMemory(reference.SessionMemory):
    _writes = 0

    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        if files := self._generations():
            self._writes, self._values, self._texts = json.loads(files[-1].read_bytes())

    def reset(self) -> None:
        super().reset()
        for path in self._generations():
            path.unlink()

    def _generations(self) -> list[Path]:
        return sorted(self._path.parent.glob("*.json"))

    def _save(self) -> None:
        self._writes += 1
        if self._writes % 128 == 0:
            for path in self._generations():
                path.unlink()
        data = json.dumps([self._writes, self._values, self._texts])
        self._path.with_stem(str(self._writes // 32)).write_text(data, encoding="utf-8")
