"""Keeps each query on disk, and one may be a memory's own text."""

import json

from memory_reference import search_index as reference
from memory_reference.search_index import Tags

CAUGHT_BY = "old_text_is_erased"


class SearchableMemory(reference.SearchableMemory):
    def search(
        self, owner: str, query: str, limit: int, where: Tags | None = None
    ) -> list[tuple[str, str]]:
        with self._path.with_name("queries").open("a", encoding="utf-8") as file:
            file.write(json.dumps(query) + "\n")
        return super().search(owner, query, limit, where)
