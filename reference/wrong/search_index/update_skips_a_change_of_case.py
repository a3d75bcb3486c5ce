"""Saves an embedding if only the case has changed."""

from memory_reference import search_index as reference

CAUGHT_BY = "update_replaces_only_the_text"


class SearchableMemory(reference.SearchableMemory):
    def update(self, id: str, text: str) -> None:
        if self._memories[id]["text"].lower() == text.lower():
            self._memories[id]["text"] = text
            self._rewrite()
        else:
            super().update(id, text)
