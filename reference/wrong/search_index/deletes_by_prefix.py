"""Takes the start of an id for the id, as git does."""

from memory_reference import search_index as reference

CAUGHT_BY = "ids_are_compared_exactly"


class SearchableMemory(reference.SearchableMemory):
    def delete(self, id: str) -> None:
        self._memories = {key: it for key, it in self._memories.items() if not key.startswith(id)}
        self._rewrite()
