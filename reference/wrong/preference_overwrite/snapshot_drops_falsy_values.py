"""Leaves False and "" out of the snapshot."""

from memory_reference import preference_overwrite as reference

CAUGHT_BY = "reads_back_what_was_set"


class Preferences(reference.Preferences):
    def snapshot(self) -> dict[str, str | bool]:
        return {name: value for name, value in self._values.items() if value}
