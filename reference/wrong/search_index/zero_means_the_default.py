"""Takes a limit of zero for none given."""

from memory_reference import search_index as reference
from memory_reference.search_index import Tags

CAUGHT_BY = "a_limit_of_zero_gives_nothing"


class SearchableMemory(reference.SearchableMemory):
    def search(
        self, owner: str, query: str, limit: int, where: Tags | None = None
    ) -> list[tuple[str, str]]:
        return super().search(owner, query, limit or 10, where)
