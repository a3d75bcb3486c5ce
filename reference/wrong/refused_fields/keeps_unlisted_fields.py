"""Keeps whatever is not refused."""

from typing import Any

from memory_reference import refused_fields as reference

CAUGHT_BY = "keeps_only_listed_fields"


class Notebook(reference.Notebook):
    def _select(self, record: dict[str, Any]) -> dict[str, Any]:
        return record
