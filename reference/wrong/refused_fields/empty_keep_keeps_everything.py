"""Reads an empty `keep` as "no filter"."""

from typing import Any

from memory_reference import refused_fields as reference

CAUGHT_BY = "keeps_only_listed_fields"


class Notebook(reference.Notebook):
    def _select(self, record: dict[str, Any]) -> dict[str, Any]:
        return super()._select(record) if self._keep else record
