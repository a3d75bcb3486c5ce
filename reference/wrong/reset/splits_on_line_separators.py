"""Reads JSON lines with splitlines(), which also splits at a U+2028 inside a text."""

import json
from pathlib import Path

from memory_reference import reset as reference

CAUGHT_BY = "any_text_survives"


class SessionMemory(reference.SessionMemory):
    def __init__(self, directory: Path) -> None:
        self._path = directory / "memory.jsonl"
        self._values, self._texts = {}, []
        if self._path.exists():
            lines = self._path.read_text(encoding="utf-8").splitlines()
            self._values, self._texts = map(json.loads, lines)

    def _save(self) -> None:
        lines = [json.dumps(part, ensure_ascii=False) for part in (self._values, self._texts)]
        self._path.write_text("\n".join(lines), encoding="utf-8")
