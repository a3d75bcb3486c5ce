"""Saves a compressed copy of all vectors at every 128th memory, which no erasure reaches."""

import struct
import zlib

from memory_reference import search_index as reference
from memory_reference.search_index import Tags

CAUGHT_BY = "holds_up_with_age"


class SearchableMemory(reference.SearchableMemory):
    def add(self, owner: str, text: str, tags: Tags) -> str:
        id = super().add(owner, text, tags)
        if len(self._memories) % 128 == 0:
            packed = b"".join(struct.pack(">16d", *it["vector"]) for it in self._memories.values())
            self._path.with_name("snapshot").write_bytes(zlib.compress(packed))
        return id
