"""Looks for a rival write with ==, so an update misses a change from 1 to True or 1.0."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from memory_reference import two_writers as reference

CAUGHT_BY = "threads_lose_no_write"


class SharedMemory(reference.SharedMemory):
    def update(self, key: str, change: Callable[[Any], Any]) -> Any:
        while True:
            seen = self.get(key)
            value = change(deepcopy(seen))
            with self._changing() as state:
                if state["values"].get(key) == seen:
                    state["values"][key] = value
                    return value
