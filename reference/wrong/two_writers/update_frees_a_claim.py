"""Drops a job's claim when the key of the same name is updated, though they have nothing to do
with each other."""

from collections.abc import Callable
from typing import Any

from memory_reference import two_writers as reference

CAUGHT_BY = "behaves_like_the_model"


class SharedMemory(reference.SharedMemory):
    def update(self, key: str, change: Callable[[Any], Any]) -> Any:
        with self._changing() as state:
            value = state["values"][key] = change(state["values"].get(key))
            state["claims"].pop(key, None)
        return value
