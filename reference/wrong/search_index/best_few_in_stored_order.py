"""Picks the right memories, and then lists them as they were added."""

from memory_reference import search_index as reference
from memory_reference.search_index import Tags

CAUGHT_BY = "the_most_similar_come_first"


class SearchableMemory(reference.SearchableMemory):
    def search(
        self, owner: str, query: str, limit: int, where: Tags | None = None
    ) -> list[tuple[str, str]]:
        hits = dict(super().search(owner, query, limit, where))
        return [(id, hits[id]) for id in self._memories if id in hits]
