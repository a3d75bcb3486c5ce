"""Sorts by distance with the largest first, as if that were a similarity."""

from memory_reference import search_index as reference
from memory_reference.search_index import Tags

CAUGHT_BY = "the_most_similar_come_first"


class SearchableMemory(reference.SearchableMemory):
    def search(
        self, owner: str, query: str, limit: int, where: Tags | None = None
    ) -> list[tuple[str, str]]:
        if limit < 0:
            raise ValueError("limit must not be negative")
        return super().search(owner, query, len(self._memories), where)[::-1][:limit]
