"""Caches each search until the number of memories changes."""

from collections.abc import Callable
from pathlib import Path

from memory_reference import search_index as reference
from memory_reference.search_index import Tags

CAUGHT_BY = "update_replaces_only_the_text"


class SearchableMemory(reference.SearchableMemory):
    def __init__(self, directory: Path, embed: Callable[[str], list[float]]) -> None:
        super().__init__(directory, embed)
        self._size = 0
        self._cache: dict[str, list[tuple[str, str]]] = {}

    def search(
        self, owner: str, query: str, limit: int, where: Tags | None = None
    ) -> list[tuple[str, str]]:
        if self._size != len(self._memories):
            self._size, self._cache = len(self._memories), {}
        key = repr((owner, query, limit, where))
        if key not in self._cache:
            self._cache[key] = super().search(owner, query, limit, where)
        return list(self._cache[key])
