"""Removes the old value before it has checked the new one."""

from memory_reference import preference_overwrite as reference

CAUGHT_BY = "only_allowed_choices_are_stored"


class Preferences(reference.Preferences):
    def set(self, name: str, value: str | bool) -> None:
        self._values.pop(name, None)
        super().set(name, value)
