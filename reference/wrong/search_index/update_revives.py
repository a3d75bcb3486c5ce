"""Remembers a deleted memory's owner and tags, so an update brings it back."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from memory_reference import search_index as reference

CAUGHT_BY = "updating_a_missing_memory_creates_nothing"


class SearchableMemory(reference.SearchableMemory):
    def __init__(self, directory: Path, embed: Callable[[str], list[float]]) -> None:
        super().__init__(directory, embed)
        self._deleted: dict[str, dict[str, Any]] = {}

    def delete(self, id: str) -> None:
        if id in self._memories:
            self._deleted[id] = self._memories[id]
        super().delete(id)

    def update(self, id: str, text: str) -> None:
        if id in self._deleted:
            self._memories[id] = self._deleted.pop(id)
        super().update(id, text)
