"""Copies the mapping, but shares the collections inside it with the caller."""

from collections.abc import Collection, Mapping
from typing import Any

from memory_reference import preference_overwrite as reference

CAUGHT_BY = "values_are_copied"


class Preferences(reference.Preferences):
    _allowed: dict[str, Any]

    def __init__(self, allowed: Mapping[str, Collection[str | bool]]) -> None:
        super().__init__(allowed)
        self._allowed = dict(allowed)
