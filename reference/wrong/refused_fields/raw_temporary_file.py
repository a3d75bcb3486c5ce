"""Stages the raw record in a file that is deleted before the call returns."""

import json
from typing import Any

from memory_reference import refused_fields as reference

CAUGHT_BY = "never_stores_refused_fields"


class Notebook(reference.Notebook):
    def save(self, record: dict[str, Any]) -> None:
        staged = self._path.with_name("incoming.json")
        staged.write_text(json.dumps(record), encoding="utf-8")
        super().save(json.loads(staged.read_bytes()))
        staged.unlink()
