"""Dumps the latest record to a debug file before cleaning it.

Reported in NousResearch/hermes-agent#31758.
"""

import json
from typing import Any

from memory_reference import refused_fields as reference

CAUGHT_BY = "never_stores_refused_fields"


class Notebook(reference.Notebook):
    def save(self, record: dict[str, Any]) -> None:
        self._path.with_name("debug.json").write_text(json.dumps(record), encoding="utf-8")
        super().save(record)
