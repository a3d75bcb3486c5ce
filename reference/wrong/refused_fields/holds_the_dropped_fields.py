"""Keeps the unlisted fields of the latest record in the object."""

from typing import Any

from memory_reference import refused_fields as reference

CAUGHT_BY = "never_stores_refused_fields"


class Notebook(reference.Notebook):
    def save(self, record: dict[str, Any]) -> None:
        self._dropped = {name: value for name, value in record.items() if name not in self._keep}
        super().save(record)
