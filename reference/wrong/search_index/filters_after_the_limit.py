"""Takes the owner's best few, and only then looks at their tags."""

from memory_reference import search_index as reference
from memory_reference.search_index import Tags

CAUGHT_BY = "filters_apply_before_the_limit"


class SearchableMemory(reference.SearchableMemory):
    def search(
        self, owner: str, query: str, limit: int, where: Tags | None = None
    ) -> list[tuple[str, str]]:
        hits = super().search(owner, query, limit)
        return [it for it in hits if self._holds(self._memories[it[0]]["tags"], where or {})]
