"""Quietly raises a negative limit to zero."""

from memory_reference import search_index as reference
from memory_reference.search_index import Tags

CAUGHT_BY = "refuses_a_negative_limit"


class SearchableMemory(reference.SearchableMemory):
    def search(
        self, owner: str, query: str, limit: int, where: Tags | None = None
    ) -> list[tuple[str, str]]:
        return super().search(owner, query, max(limit, 0), where)
