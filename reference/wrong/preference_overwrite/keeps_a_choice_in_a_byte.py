"""Keeps the place of a value in its list as one byte, so the 257th is taken for the first."""

from memory_reference import preference_overwrite as reference

CAUGHT_BY = "holds_up_with_age"


class Preferences(reference.Preferences):
    def set(self, name: str, value: str | bool) -> None:
        super().set(name, value)
        choices = self._allowed[name]
        self._values[name] = choices[choices.index(value) % 256]
