"""Masks the values of fields, but not the items of a list."""

from typing import Any

from memory_reference import refused_fields as reference

CAUGHT_BY = "masks_emails_and_keys"


class Notebook(reference.Notebook):
    def _clean(self, value: Any) -> Any:
        if isinstance(value, list):
            return [item[:60] if isinstance(item, str) else self._clean(item) for item in value]
        return super()._clean(value)
