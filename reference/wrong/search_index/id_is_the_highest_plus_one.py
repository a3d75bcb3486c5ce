"""Gives out the latest id again once that memory has been deleted."""

from memory_reference import search_index as reference
from memory_reference.search_index import Tags

CAUGHT_BY = "each_add_makes_a_new_memory"


class SearchableMemory(reference.SearchableMemory):
    def add(self, owner: str, text: str, tags: Tags) -> str:
        memory = self._memories.pop(super().add(owner, text, tags))
        memory["id"] = id = str(max(map(int, self._memories), default=0) + 1)
        self._memories[id] = memory
        self._rewrite()
        return id
