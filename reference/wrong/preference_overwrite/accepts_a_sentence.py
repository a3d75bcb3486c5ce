"""Stores any sentence that has an allowed value in it."""

from memory_reference import preference_overwrite as reference

CAUGHT_BY = "only_allowed_choices_are_stored"


class Preferences(reference.Preferences):
    def set(self, name: str, value: str | bool) -> None:
        words = value.split() if isinstance(value, str) else []
        if any(word in self._allowed.get(name, ()) for word in words):
            self._values[name] = value
        else:
            super().set(name, value)
