"""Ignores a pair whose value is zero, false or empty."""

from memory_reference import search_index as reference
from memory_reference.search_index import Tags

CAUGHT_BY = "tag_values_are_compared_exactly"


class SearchableMemory(reference.SearchableMemory):
    def search(
        self, owner: str, query: str, limit: int, where: Tags | None = None
    ) -> list[tuple[str, str]]:
        return super().search(owner, query, limit, {k: it for k, it in (where or {}).items() if it})
