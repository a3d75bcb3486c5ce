"""Reads its answer back after the release, when the value can already be the next writer's."""

from collections.abc import Callable
from typing import Any

from memory_reference import two_writers as reference

CAUGHT_BY = "threads_lose_no_write"


class SharedMemory(reference.SharedMemory):
    def update(self, key: str, change: Callable[[Any], Any]) -> Any:
        super().update(key, change)
        return self.get(key)
