"""Keeps its memories in one collection for the whole process."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar

from memory_reference import search_index as reference

CAUGHT_BY = "instances_share_nothing"


class SearchableMemory(reference.SearchableMemory):
    def __init__(self, directory: Path, embed: Callable[[str], list[float]]) -> None:
        super().__init__(directory, embed)
        self._collection.update(self._memories)
        self._memories = self._collection

    def forget(self, owner: str) -> None:
        for id in [id for id, it in self._memories.items() if it["owner"] == owner]:
            del self._memories[id]
        self._rewrite()

    _collection: ClassVar[dict[str, dict[str, Any]]] = {}
