"""Lets a memory through if it lacks the tag."""

from memory_reference import search_index as reference
from memory_reference.search_index import Tags

CAUGHT_BY = "where_matches_every_pair"


class SearchableMemory(reference.SearchableMemory):
    def search(
        self, owner: str, query: str, limit: int, where: Tags | None = None
    ) -> list[tuple[str, str]]:
        if limit < 0:
            raise ValueError("limit must not be negative")
        hits = super().search(owner, query, len(self._memories))
        pairs = (where or {}).items()
        tags = {id: it["tags"] for id, it in self._memories.items()}
        return [
            (id, text)
            for id, text in hits
            if all(repr(tags[id].get(name, it)) == repr(it) for name, it in pairs)
        ][:limit]
