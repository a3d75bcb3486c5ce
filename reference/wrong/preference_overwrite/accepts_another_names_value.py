"""Checks a value against the values of all names together."""

from collections.abc import Collection, Mapping

from memory_reference import preference_overwrite as reference

CAUGHT_BY = "refuses_values_not_allowed"


class Preferences(reference.Preferences):
    def __init__(self, allowed: Mapping[str, Collection[str | bool]]) -> None:
        pooled = [value for values in allowed.values() for value in values]
        super().__init__(dict.fromkeys(allowed, pooled))
