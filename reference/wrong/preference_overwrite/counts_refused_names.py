"""Counts attempts by name before checking, so a refused name stays as a dict key."""

from collections.abc import Collection, Mapping

from memory_reference import preference_overwrite as reference

CAUGHT_BY = "holds_no_refused_text"


class Preferences(reference.Preferences):
    def __init__(self, allowed: Mapping[str, Collection[str | bool]]) -> None:
        super().__init__(allowed)
        self._attempts: dict[str, int] = {}

    def set(self, name: str, value: str | bool) -> None:
        self._attempts[name] = self._attempts.get(name, 0) + 1
        super().set(name, value)
