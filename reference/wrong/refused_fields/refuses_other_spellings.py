"""Drops "api-key" when only "api_key" is refused."""

from memory_reference import refused_fields as reference

CAUGHT_BY = "drops_refused_fields_at_any_depth"


class Notebook(reference.Notebook):
    def _refuses(self, name: str) -> bool:
        return super()._refuses(name) or super()._refuses(name.replace("-", "_"))
