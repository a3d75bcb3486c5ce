"""Also drops nested fields that are not in `keep`."""

from typing import Any

from memory_reference import refused_fields as reference

CAUGHT_BY = "reads_back_kept_fields"


class Notebook(reference.Notebook):
    def _clean(self, value: Any) -> Any:
        return super()._clean(self._select(value) if isinstance(value, dict) else value)
