"""Takes the owner for a pattern when it forgets."""

from fnmatch import fnmatchcase

from memory_reference import search_index as reference

CAUGHT_BY = "forget_removes_only_its_owner"


class SearchableMemory(reference.SearchableMemory):
    def forget(self, owner: str) -> None:
        for other in {it["owner"] for it in self._memories.values()}:
            if other == owner or fnmatchcase(other, owner):
                super().forget(other)
