"""Keeps its file open through a reset, so later writes go to a file that has no name."""

import json
from pathlib import Path

from memory_reference import reset as reference

CAUGHT_BY = "works_like_new_after_reset"


class SessionMemory(reference.SessionMemory):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._file = self._path.open("a", encoding="utf-8")
        self._save()

    def close(self) -> None:
        self._file.close()

    def _save(self) -> None:
        self._file.truncate(0)
        self._file.write(json.dumps([self._values, self._texts]))
        self._file.flush()
