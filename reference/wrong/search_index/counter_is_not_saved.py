"""Counts ids upwards, but after reopening from the highest that is still there."""

from collections.abc import Callable
from pathlib import Path

from memory_reference import search_index as reference
from memory_reference.search_index import Tags

CAUGHT_BY = "each_add_makes_a_new_memory"


class SearchableMemory(reference.SearchableMemory):
    def __init__(self, directory: Path, embed: Callable[[str], list[float]]) -> None:
        super().__init__(directory, embed)
        self._last = max(map(int, self._memories), default=0)

    def add(self, owner: str, text: str, tags: Tags) -> str:
        memory = self._memories.pop(super().add(owner, text, tags))
        memory["id"] = id = str(self._last + 1)
        self._memories[id] = memory
        self._rewrite()
        self._last += 1
        return id
