"""Raises for an id that it does not have."""

from memory_reference import search_index as reference

CAUGHT_BY = "deleting_nothing_is_fine"


class SearchableMemory(reference.SearchableMemory):
    def delete(self, id: str) -> None:
        del self._memories[id]
        self._rewrite()
