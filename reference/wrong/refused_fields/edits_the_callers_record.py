"""Deletes the unlisted fields from the record that it was given."""

from typing import Any

from memory_reference import refused_fields as reference

CAUGHT_BY = "values_are_copied"


class Notebook(reference.Notebook):
    def _select(self, record: dict[str, Any]) -> dict[str, Any]:
        for name in record.keys() - self._keep:
            del record[name]
        return record
