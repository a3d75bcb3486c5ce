"""Embeds the query in lower case."""

from memory_reference import search_index as reference
from memory_reference.search_index import Tags

CAUGHT_BY = "the_most_similar_come_first"


class SearchableMemory(reference.SearchableMemory):
    def search(
        self, owner: str, query: str, limit: int, where: Tags | None = None
    ) -> list[tuple[str, str]]:
        return super().search(owner, query.lower(), limit, where)
