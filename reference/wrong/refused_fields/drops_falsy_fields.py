"""Drops kept fields that hold None, False, 0 or something empty."""

from typing import Any

from memory_reference import refused_fields as reference

CAUGHT_BY = "reads_back_kept_fields"


class Notebook(reference.Notebook):
    def _select(self, record: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in super()._select(record).items() if value}
