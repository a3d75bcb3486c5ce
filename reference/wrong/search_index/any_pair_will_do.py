"""Joins the pairs with or."""

from memory_reference import search_index as reference
from memory_reference.search_index import Tags

CAUGHT_BY = "where_matches_every_pair"


class SearchableMemory(reference.SearchableMemory):
    def _holds(self, tags: Tags, where: Tags) -> bool:
        return not where or any(repr(tags.get(name)) == repr(it) for name, it in where.items())
