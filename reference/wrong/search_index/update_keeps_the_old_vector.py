"""Replaces the text, and leaves the index alone."""

from memory_reference import search_index as reference

CAUGHT_BY = "update_replaces_only_the_text"


class SearchableMemory(reference.SearchableMemory):
    def update(self, id: str, text: str) -> None:
        self._memories[id]["text"] = text
        self._rewrite()
