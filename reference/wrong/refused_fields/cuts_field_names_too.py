"""Shortens the names of fields as well as their values."""

from typing import Any

from memory_reference import refused_fields as reference

CAUGHT_BY = "cuts_strings_after_masking"


class Notebook(reference.Notebook):
    def _clean(self, value: Any) -> Any:
        value = super()._clean(value)
        if isinstance(value, dict):
            return {name[:60]: item for name, item in value.items()}
        return value
