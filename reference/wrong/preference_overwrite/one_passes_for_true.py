"""Checks with `in` alone, so 1 passes for True and 0 for False."""

from memory_reference import preference_overwrite as reference

CAUGHT_BY = "refuses_values_not_allowed"


class Preferences(reference.Preferences):
    def set(self, name: str, value: str | bool) -> None:
        if value not in self._allowed.get(name, ()):
            raise ValueError("not an allowed name and value")
        self._values[name] = value
