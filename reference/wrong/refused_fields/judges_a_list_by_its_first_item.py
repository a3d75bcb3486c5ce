"""Takes a list that starts with a number for a vector, with nothing in it to clean."""

from typing import Any

from memory_reference import refused_fields as reference

CAUGHT_BY = "drops_refused_fields_at_any_depth"


class Notebook(reference.Notebook):
    def _clean(self, value: Any) -> Any:
        if isinstance(value, list) and value and isinstance(value[0], int | float):
            return value
        return super()._clean(value)
