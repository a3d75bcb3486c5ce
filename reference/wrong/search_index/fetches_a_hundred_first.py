"""Asks its index for the best hundred of all, and picks the owner's from those."""

import heapq
import operator

from memory_reference import search_index as reference
from memory_reference.search_index import Tags

CAUGHT_BY = "filters_apply_before_the_limit"


class SearchableMemory(reference.SearchableMemory):
    def search(
        self, owner: str, query: str, limit: int, where: Tags | None = None
    ) -> list[tuple[str, str]]:
        wanted, everything, embed = self._embed(query), self._memories, self._embed
        best = heapq.nlargest(
            max(limit, 100),
            everything.values(),
            key=lambda it: sum(map(operator.mul, wanted, it["vector"])),
        )
        self._memories, self._embed = {it["id"]: it for it in best}, lambda _: wanted
        try:
            return super().search(owner, query, limit, where)
        finally:
            self._memories, self._embed = everything, embed
