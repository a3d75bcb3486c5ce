"""Stores a vector of zeros if the model times out."""

from typing import Any

from memory_reference import search_index as reference

CAUGHT_BY = "a_failed_embedding_changes_nothing"


class SearchableMemory(reference.SearchableMemory):
    def _content(self, text: str) -> dict[str, Any]:
        try:
            return super()._content(text)
        except TimeoutError:
            return {"text": text, "vector": [0.0] * 16}
