"""Keeps "TASK" because "task" is listed."""

from typing import Any

from memory_reference import refused_fields as reference

CAUGHT_BY = "keeps_only_listed_fields"


class Notebook(reference.Notebook):
    def _select(self, record: dict[str, Any]) -> dict[str, Any]:
        keep = {name.lower() for name in self._keep}
        return {name: value for name, value in record.items() if name.lower() in keep}
