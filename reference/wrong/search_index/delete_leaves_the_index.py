"""Removes a memory from its table, but searches an index that still has it."""

from collections.abc import Callable
from pathlib import Path

from memory_reference import search_index as reference
from memory_reference.search_index import Tags

CAUGHT_BY = "deleted_memories_are_never_found"


class SearchableMemory(reference.SearchableMemory):
    def __init__(self, directory: Path, embed: Callable[[str], list[float]]) -> None:
        super().__init__(directory, embed)
        self._index = dict(self._memories)

    def add(self, owner: str, text: str, tags: Tags) -> str:
        id = super().add(owner, text, tags)
        self._index[id] = self._memories[id]
        return id

    def forget(self, owner: str) -> None:
        super().forget(owner)
        self._index = {id: it for id, it in self._index.items() if it["owner"] != owner}

    def search(
        self, owner: str, query: str, limit: int, where: Tags | None = None
    ) -> list[tuple[str, str]]:
        table, self._memories = self._memories, self._index
        try:
            return super().search(owner, query, limit, where)
        finally:
            self._memories = table
