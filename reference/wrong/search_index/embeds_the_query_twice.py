"""Searches again with a wider net if a filter has left too few."""

from memory_reference import search_index as reference
from memory_reference.search_index import Tags

CAUGHT_BY = "embeds_only_what_it_must"


class SearchableMemory(reference.SearchableMemory):
    def search(
        self, owner: str, query: str, limit: int, where: Tags | None = None
    ) -> list[tuple[str, str]]:
        hits = super().search(owner, query, limit, where)
        return (
            super().search(owner, query, 2 * limit, where) if where and len(hits) < limit else hits
        )
