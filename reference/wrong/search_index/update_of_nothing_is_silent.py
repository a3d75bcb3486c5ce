"""Does not notice that an update has changed no row."""

from memory_reference import search_index as reference

CAUGHT_BY = "updating_a_missing_memory_creates_nothing"


class SearchableMemory(reference.SearchableMemory):
    def update(self, id: str, text: str) -> None:
        if id in self._memories:
            super().update(id, text)
