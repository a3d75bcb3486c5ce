"""Forgets the owner's first hundred memories."""

from memory_reference import search_index as reference

CAUGHT_BY = "holds_up_with_age"


class SearchableMemory(reference.SearchableMemory):
    def forget(self, owner: str) -> None:
        for id in [id for id, it in self._memories.items() if it["owner"] == owner][:100]:
            del self._memories[id]
        self._rewrite()
