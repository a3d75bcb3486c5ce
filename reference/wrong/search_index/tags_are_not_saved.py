"""Reads its memories back without their tags."""

from collections.abc import Callable
from pathlib import Path

from memory_reference import search_index as reference

CAUGHT_BY = "survives_reopening"


class SearchableMemory(reference.SearchableMemory):
    def __init__(self, directory: Path, embed: Callable[[str], list[float]]) -> None:
        super().__init__(directory, embed)
        for memory in self._memories.values():
            memory["tags"] = {}
