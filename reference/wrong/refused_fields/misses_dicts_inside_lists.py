"""Follows dicts into dicts, but lets a dict inside a list through.

Reported in langchain-ai/langgraph#6316.
"""

from typing import Any

from memory_reference import refused_fields as reference

CAUGHT_BY = "drops_refused_fields_at_any_depth"


class Notebook(reference.Notebook):
    def _clean(self, value: Any) -> Any:
        if isinstance(value, list):
            return [item if isinstance(item, dict) else self._clean(item) for item in value]
        return super()._clean(value)
