"""Guards against cycles by letting through, as it is, any dict or list that it has seen before."""

from typing import Any

from memory_reference import refused_fields as reference

CAUGHT_BY = "drops_refused_fields_at_any_depth"


class Notebook(reference.Notebook):
    def save(self, record: dict[str, Any]) -> None:
        self._seen: set[int] = set()
        super().save(record)

    def _clean(self, value: Any) -> Any:
        if isinstance(value, dict | list):
            if id(value) in self._seen:
                return value
            self._seen.add(id(value))
        return super()._clean(value)
