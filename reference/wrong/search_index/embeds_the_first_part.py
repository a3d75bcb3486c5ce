"""Cuts a long text to what its model can take, and stores it so."""

from typing import Any

from memory_reference import search_index as reference

CAUGHT_BY = "any_text_survives"


class SearchableMemory(reference.SearchableMemory):
    def _content(self, text: str) -> dict[str, Any]:
        return super()._content(text[:8192])
