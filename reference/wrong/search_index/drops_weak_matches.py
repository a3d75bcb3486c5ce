"""Leaves out whatever has a similarity below 0.5."""

import operator

from memory_reference import search_index as reference
from memory_reference.search_index import Tags

CAUGHT_BY = "the_most_similar_come_first"


class SearchableMemory(reference.SearchableMemory):
    def search(
        self, owner: str, query: str, limit: int, where: Tags | None = None
    ) -> list[tuple[str, str]]:
        wanted = self._embed(query)
        embed, self._embed = self._embed, lambda _: wanted
        hits = super().search(owner, query, limit, where)
        self._embed = embed
        return [
            it
            for it in hits
            if sum(map(operator.mul, wanted, self._memories[it[0]]["vector"])) >= 0.5
        ]
