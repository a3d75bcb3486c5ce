"""Takes an empty `where` for a condition that nothing meets."""

from memory_reference import search_index as reference
from memory_reference.search_index import Tags

CAUGHT_BY = "where_matches_every_pair"


class SearchableMemory(reference.SearchableMemory):
    def search(
        self, owner: str, query: str, limit: int, where: Tags | None = None
    ) -> list[tuple[str, str]]:
        return [] if where == {} else super().search(owner, query, limit, where)
