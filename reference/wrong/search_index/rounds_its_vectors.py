"""Keeps one decimal of each part, to save space."""

from typing import Any

from memory_reference import search_index as reference

CAUGHT_BY = "the_most_similar_come_first"


class SearchableMemory(reference.SearchableMemory):
    def _content(self, text: str) -> dict[str, Any]:
        return {"text": text, "vector": [round(it, 1) for it in self._embed(text)]}
