"""Looks tags up under "owner:name", so "a" with "b:c" finds what "a:b" has tagged "c"."""

from memory_reference import search_index as reference
from memory_reference.search_index import Tags

CAUGHT_BY = "tags_cannot_change_the_owner"


def keys(owner: str, tags: Tags) -> set[tuple[str, str]]:
    return {(f"{owner}:{name}", repr(value)) for name, value in tags.items()}


class SearchableMemory(reference.SearchableMemory):
    def search(
        self, owner: str, query: str, limit: int, where: Tags | None = None
    ) -> list[tuple[str, str]]:
        if not where:
            return super().search(owner, query, limit)
        everything = self._memories
        self._memories = {
            id: {**it, "owner": owner}
            for id, it in everything.items()
            if keys(owner, where) <= keys(it["owner"], it["tags"])
        }
        try:
            return super().search(owner, query, limit)
        finally:
            self._memories = everything
