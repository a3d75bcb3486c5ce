"""Stores True as 1, as a database column would, and never turns it back."""

from typing import Any

from memory_reference import preference_overwrite as reference

CAUGHT_BY = "reads_back_what_was_set"


class Preferences(reference.Preferences):
    def get(self, name: str) -> Any:
        value = super().get(name)
        return int(value) if isinstance(value, bool) else value
