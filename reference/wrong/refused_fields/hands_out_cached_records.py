"""Gives a new list each time, with the same cached records inside it."""

from typing import Any

from memory_reference import refused_fields as reference

CAUGHT_BY = "values_are_copied"


class Notebook(reference.Notebook):
    _cache: list[dict[str, Any]] | None = None

    def save(self, record: dict[str, Any]) -> None:
        super().save(record)
        self._cache = None

    def records(self) -> list[dict[str, Any]]:
        if self._cache is None:
            self._cache = super().records()
        return list(self._cache)
