"""Removes the old value before it has checked the new one."""

from memory_reference import preference_overwrite as reference

CAUGHT_BY = "refuses_values_not_allowed"


class Preferences(reference.Preferences):
    def set(self, name: str, value: str | bool) -> None:
        self._values.pop(name, None)
        super().set(name, value)
