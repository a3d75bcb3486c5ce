"""Forgets by blanking each owner and text, and leaves the vectors."""

from memory_reference import search_index as reference

CAUGHT_BY = "old_vectors_are_erased"


class SearchableMemory(reference.SearchableMemory):
    def forget(self, owner: str) -> None:
        for memory in self._memories.values():
            if memory["owner"] == owner:
                memory.update(owner="", text="", tags={})
        self._rewrite()

    def update(self, id: str, text: str) -> None:
        if not self._memories[id]["owner"]:
            raise KeyError(id)
        super().update(id, text)
