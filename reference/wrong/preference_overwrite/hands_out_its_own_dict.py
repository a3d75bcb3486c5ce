"""Gives its own dict as the snapshot."""

from memory_reference import preference_overwrite as reference

CAUGHT_BY = "values_are_copied"


class Preferences(reference.Preferences):
    def snapshot(self) -> dict[str, str | bool]:
        return self._values
