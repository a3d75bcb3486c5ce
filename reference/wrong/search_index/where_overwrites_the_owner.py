"""Builds one filter from the owner and `where`, in which `where` wins."""

from memory_reference import search_index as reference
from memory_reference.search_index import Tags

CAUGHT_BY = "tags_cannot_change_the_owner"


class SearchableMemory(reference.SearchableMemory):
    def search(
        self, owner: str, query: str, limit: int, where: Tags | None = None
    ) -> list[tuple[str, str]]:
        conditions = {"owner": owner, **(where or {})}
        return super().search(str(conditions.pop("owner")), query, limit, conditions)
