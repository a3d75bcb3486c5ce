"""Keeps the owner among the tags, as "user_id"."""

from memory_reference import search_index as reference
from memory_reference.search_index import Tags

CAUGHT_BY = "tags_cannot_change_the_owner"


class SearchableMemory(reference.SearchableMemory):
    def add(self, owner: str, text: str, tags: Tags) -> str:
        return super().add(str(tags.get("user_id", owner)), text, tags)
