"""Saves its history among the values, under a name that a user can also choose."""

import json
from pathlib import Path

from memory_reference import reset as reference

CAUGHT_BY = "any_text_survives"


class SessionMemory(reference.SessionMemory):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._texts = json.loads(self._values.pop("", "[]"))

    def _save(self) -> None:
        values = {**self._values, "": json.dumps(self._texts)}
        self._path.write_text(json.dumps([values, []]), encoding="utf-8")
