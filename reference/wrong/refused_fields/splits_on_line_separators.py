"""Reads JSON lines with str.splitlines(), which also splits at a U+2028 inside a text."""

import json
from typing import Any

from memory_reference import refused_fields as reference

CAUGHT_BY = "reads_back_kept_fields"


class Notebook(reference.Notebook):
    def records(self) -> list[dict[str, Any]]:
        text = self._path.read_text(encoding="utf-8") if self._path.exists() else ""
        return [json.loads(line) for line in text.splitlines()]

    def _append(self, record: dict[str, Any]) -> None:
        with self._path.open("a", encoding="utf-8") as file:
            file.write(json.dumps(record, ensure_ascii=False) + "\n")
