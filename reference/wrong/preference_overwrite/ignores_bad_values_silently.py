"""Drops a value that is not allowed without telling the caller."""

from memory_reference import preference_overwrite as reference

CAUGHT_BY = "refuses_values_not_allowed"


class Preferences(reference.Preferences):
    def set(self, name: str, value: str | bool) -> None:
        try:
            super().set(name, value)
        except ValueError:
            if name not in self._allowed:
                raise
