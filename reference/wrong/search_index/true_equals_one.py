"""Compares tag values with ==, to which True is 1."""

from memory_reference import search_index as reference
from memory_reference.search_index import Tags

CAUGHT_BY = "tag_values_are_compared_exactly"


class SearchableMemory(reference.SearchableMemory):
    def _holds(self, tags: Tags, where: Tags) -> bool:
        return all(tags.get(name) == it for name, it in where.items())
