"""Keeps the old value if the new one == it, so True cannot replace 1."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from memory_reference import two_writers as reference

CAUGHT_BY = "update_stores_what_change_gives"


class SharedMemory(reference.SharedMemory):
    def update(self, key: str, change: Callable[[Any], Any]) -> Any:
        with self._changing() as state:
            current = state["values"].get(key)
            value = change(deepcopy(current))
            if value != current:
                state["values"][key] = value
        return value
