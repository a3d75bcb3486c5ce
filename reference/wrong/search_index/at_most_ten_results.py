"""Never gives more than its index's default of ten."""

from memory_reference import search_index as reference
from memory_reference.search_index import Tags

CAUGHT_BY = "finds_what_was_added"


class SearchableMemory(reference.SearchableMemory):
    def search(
        self, owner: str, query: str, limit: int, where: Tags | None = None
    ) -> list[tuple[str, str]]:
        return super().search(owner, query, min(limit, 10), where)
