"""Ranks deleted memories too, and drops them only after the limit."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from memory_reference import search_index as reference
from memory_reference.search_index import Tags

CAUGHT_BY = "deleted_memories_are_never_found"


class SearchableMemory(reference.SearchableMemory):
    def __init__(self, directory: Path, embed: Callable[[str], list[float]]) -> None:
        super().__init__(directory, embed)
        self._deleted: dict[str, dict[str, Any]] = {}

    def delete(self, id: str) -> None:
        if id in self._memories:
            self._deleted[id] = self._memories[id]
        super().delete(id)

    def search(
        self, owner: str, query: str, limit: int, where: Tags | None = None
    ) -> list[tuple[str, str]]:
        live, self._memories = self._memories, self._deleted | self._memories
        try:
            return [it for it in super().search(owner, query, limit, where) if it[0] in live]
        finally:
            self._memories = live
