"""Refuses a tag whose name starts as its query language's operators do."""

from memory_reference import search_index as reference
from memory_reference.search_index import Tags

CAUGHT_BY = "any_text_can_name_a_tag"


class SearchableMemory(reference.SearchableMemory):
    def add(self, owner: str, text: str, tags: Tags) -> str:
        if any(name.startswith("$") for name in tags):
            raise ValueError("a tag's name must not start with $")
        return super().add(owner, text, tags)
