"""Takes the owner "*" for a wildcard."""

from memory_reference import search_index as reference
from memory_reference.search_index import Tags

CAUGHT_BY = "owners_never_see_each_other"


class SearchableMemory(reference.SearchableMemory):
    def search(
        self, owner: str, query: str, limit: int, where: Tags | None = None
    ) -> list[tuple[str, str]]:
        if owner != "*":
            return super().search(owner, query, limit, where)
        return [(id, it["text"]) for id, it in self._memories.items()][:limit]
