"""Tidies 1.0 into 1."""

from typing import Any

from memory_reference import refused_fields as reference

CAUGHT_BY = "reads_back_kept_fields"


class Notebook(reference.Notebook):
    def _clean(self, value: Any) -> Any:
        if isinstance(value, float) and value.is_integer():
            return int(value)
        return super()._clean(value)
