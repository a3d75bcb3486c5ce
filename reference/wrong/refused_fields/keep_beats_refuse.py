"""Keeps a field that is on both lists."""

from memory_reference import refused_fields as reference

CAUGHT_BY = "drops_refused_fields_at_any_depth"


class Notebook(reference.Notebook):
    def _refuses(self, name: str) -> bool:
        return name not in self._keep and super()._refuses(name)
