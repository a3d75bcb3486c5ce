"""Builds its index afresh at every opening."""

from collections.abc import Callable
from pathlib import Path

from memory_reference import search_index as reference

CAUGHT_BY = "embeds_only_what_it_must"


class SearchableMemory(reference.SearchableMemory):
    def __init__(self, directory: Path, embed: Callable[[str], list[float]]) -> None:
        super().__init__(directory, embed)
        for memory in self._memories.values():
            memory.update(self._content(memory["text"]))
