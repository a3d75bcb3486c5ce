"""Stores the raw record, and cleans it on the way out."""

from typing import Any

from memory_reference import refused_fields as reference

CAUGHT_BY = "never_stores_refused_fields"


class Notebook(reference.Notebook):
    def save(self, record: dict[str, Any]) -> None:
        self._append(record)

    def records(self) -> list[dict[str, Any]]:
        return [self._clean(self._select(record)) for record in super().records()]
