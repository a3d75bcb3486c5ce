"""Raises `ValueError` for an id that is not of its own form."""

import uuid

from memory_reference import search_index as reference

CAUGHT_BY = "a_missing_memory_is_a_key_error"


class SearchableMemory(reference.SearchableMemory):
    def update(self, id: str, text: str) -> None:
        uuid.UUID(id)
        super().update(id, text)
