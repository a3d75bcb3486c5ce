"""Adds each change of mind to a list, where a lookup finds the oldest first.

Reported in mem0ai/mem0#5867.
"""

from collections.abc import Collection, Mapping

from memory_reference import preference_overwrite as reference

CAUGHT_BY = "the_last_value_wins"


class Preferences(reference.Preferences):
    def __init__(self, allowed: Mapping[str, Collection[str | bool]]) -> None:
        super().__init__(allowed)
        self._memories: list[tuple[str, str | bool]] = []

    def set(self, name: str, value: str | bool) -> None:
        super().set(name, value)
        self._memories.append((name, value))

    def get(self, name: str) -> str | bool | None:
        return next((value for known, value in self._memories if known == name), None)
