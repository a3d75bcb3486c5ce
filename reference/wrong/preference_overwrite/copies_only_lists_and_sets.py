"""Takes every collection but a list or a set to be immutable, and so shares it with the caller."""

from collections.abc import Collection, Mapping
from typing import Any

from memory_reference import preference_overwrite as reference

CAUGHT_BY = "values_are_copied"


class Preferences(reference.Preferences):
    def __init__(self, allowed: Mapping[str, Collection[str | bool]]) -> None:
        super().__init__(allowed)
        shared: dict[str, Any] = {
            name: values for name, values in allowed.items() if not isinstance(values, list | set)
        }
        self._allowed.update(shared)
