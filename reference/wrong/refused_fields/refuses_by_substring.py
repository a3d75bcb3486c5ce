"""Drops "email_count" because "email" is refused."""

from memory_reference import refused_fields as reference

CAUGHT_BY = "drops_refused_fields_at_any_depth"


class Notebook(reference.Notebook):
    def _refuses(self, name: str) -> bool:
        return any(refused in name.lower() for refused in self._refuse)
