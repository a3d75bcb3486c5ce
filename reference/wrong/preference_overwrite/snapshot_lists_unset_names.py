"""Fills the snapshot with "" for each name that was never set."""

from memory_reference import preference_overwrite as reference

CAUGHT_BY = "reads_back_what_was_set"


class Preferences(reference.Preferences):
    def snapshot(self) -> dict[str, str | bool]:
        return {name: self._values.get(name, "") for name in self._allowed}
