"""Makes tag values into text, so 1 is "1"."""

from memory_reference import search_index as reference
from memory_reference.search_index import Tags

CAUGHT_BY = "tag_values_are_compared_exactly"


class SearchableMemory(reference.SearchableMemory):
    def _holds(self, tags: Tags, where: Tags) -> bool:
        return all(name in tags and str(tags[name]) == str(it) for name, it in where.items())
