"""Replaces the whole record, and has no tags to put in it."""

from memory_reference import search_index as reference

CAUGHT_BY = "update_replaces_only_the_text"


class SearchableMemory(reference.SearchableMemory):
    def update(self, id: str, text: str) -> None:
        self._memories[id].update(self._content(text), tags={})
        self._rewrite()
