"""Appends each vector to an index of packed floats, and never takes one out."""

import struct
from typing import Any

from memory_reference import search_index as reference

CAUGHT_BY = "old_vectors_are_erased"


class SearchableMemory(reference.SearchableMemory):
    def _content(self, text: str) -> dict[str, Any]:
        content = super()._content(text)
        with self._path.with_name("index").open("ab") as file:
            file.write(struct.pack("<16f", *content["vector"]))
        return content
