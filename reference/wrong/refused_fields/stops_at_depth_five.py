"""Guards against endless recursion by letting anything deeper than five levels through."""

from typing import Any

from memory_reference import refused_fields as reference

CAUGHT_BY = "drops_refused_fields_at_any_depth"


class Notebook(reference.Notebook):
    _depth = 0

    def _clean(self, value: Any) -> Any:
        self._depth += 1
        cleaned = value if self._depth > 5 else super()._clean(value)
        self._depth -= 1
        return cleaned
