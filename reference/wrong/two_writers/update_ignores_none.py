"""Takes a result of None to mean no change, so the old value stays."""

from collections.abc import Callable
from typing import Any

from memory_reference import two_writers as reference

CAUGHT_BY = "update_stores_what_change_gives"


class SharedMemory(reference.SharedMemory):
    def update(self, key: str, change: Callable[[Any], Any]) -> Any:
        with self._changing() as state:
            value = change(state["values"].get(key))
            if value is not None:
                state["values"][key] = value
        return value
