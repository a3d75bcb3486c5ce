"""Stores a record only if it differs from the one before."""

from typing import Any

from memory_reference import refused_fields as reference

CAUGHT_BY = "reads_back_kept_fields"


class Notebook(reference.Notebook):
    def _append(self, record: dict[str, Any]) -> None:
        if self.records()[-1:] != [record]:
            super()._append(record)
