"""Forgets an owner in the object, and not in the files."""

from memory_reference import search_index as reference

CAUGHT_BY = "forget_removes_only_its_owner"


class SearchableMemory(reference.SearchableMemory):
    def forget(self, owner: str) -> None:
        self._memories = {id: it for id, it in self._memories.items() if it["owner"] != owner}
