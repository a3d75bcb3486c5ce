"""Keeps the very dict of tags that it was given."""

from memory_reference import search_index as reference
from memory_reference.search_index import Tags

CAUGHT_BY = "values_are_copied"


class SearchableMemory(reference.SearchableMemory):
    def add(self, owner: str, text: str, tags: Tags) -> str:
        id = super().add(owner, text, tags)
        self._memories[id]["tags"] = tags
        return id
