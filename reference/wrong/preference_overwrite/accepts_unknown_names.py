"""Checks the value only if it knows the name."""

from memory_reference import preference_overwrite as reference

CAUGHT_BY = "refuses_unknown_names"


class Preferences(reference.Preferences):
    def set(self, name: str, value: str | bool) -> None:
        if name in self._allowed:
            super().set(name, value)
        else:
            self._values[name] = value
