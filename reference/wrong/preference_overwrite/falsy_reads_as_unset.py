"""Gives None for False and for ""."""

from memory_reference import preference_overwrite as reference

CAUGHT_BY = "reads_back_what_was_set"


class Preferences(reference.Preferences):
    def get(self, name: str) -> str | bool | None:
        return super().get(name) or None
