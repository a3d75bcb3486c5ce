"""Lets a KeyError escape, where a refusal is a ValueError."""

from memory_reference import preference_overwrite as reference

CAUGHT_BY = "refuses_unknown_names"


class Preferences(reference.Preferences):
    def set(self, name: str, value: str | bool) -> None:
        if value not in self._allowed[name]:
            raise ValueError("not an allowed value")
        super().set(name, value)
