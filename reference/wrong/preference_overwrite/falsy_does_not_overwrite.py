"""Merges with `new or old`, so False cannot replace True."""

from memory_reference import preference_overwrite as reference

CAUGHT_BY = "the_last_value_wins"


class Preferences(reference.Preferences):
    def set(self, name: str, value: str | bool) -> None:
        old = self._values.get(name, value)
        super().set(name, value)
        self._values[name] = value or old
