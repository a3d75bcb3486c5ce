"""Keeps its values on the class, so all users have the same preferences."""

from collections.abc import Collection, Mapping
from typing import ClassVar

from memory_reference import preference_overwrite as reference

CAUGHT_BY = "instances_share_nothing"


class Preferences(reference.Preferences):
    _shared: ClassVar[dict[str, str | bool]] = {}

    def __init__(self, allowed: Mapping[str, Collection[str | bool]]) -> None:
        super().__init__(allowed)
        self._values = self._shared
