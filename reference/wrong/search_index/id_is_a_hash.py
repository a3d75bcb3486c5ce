"""Makes the id from the owner and the text, so an equal text replaces the first."""

import hashlib
import json

from memory_reference import search_index as reference
from memory_reference.search_index import Tags

CAUGHT_BY = "each_add_makes_a_new_memory"


class SearchableMemory(reference.SearchableMemory):
    def add(self, owner: str, text: str, tags: Tags) -> str:
        memory = self._memories.pop(super().add(owner, text, tags))
        memory["id"] = id = hashlib.sha256(json.dumps([owner, text]).encode()).hexdigest()[:8]
        self._memories[id] = memory
        self._rewrite()
        return id
