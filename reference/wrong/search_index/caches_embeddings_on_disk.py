"""Pickles each vector under a hash of its text, so as never to pay for it twice."""

import hashlib
import pickle
from typing import Any

from memory_reference import search_index as reference

CAUGHT_BY = "old_vectors_are_erased"


class SearchableMemory(reference.SearchableMemory):
    def _content(self, text: str) -> dict[str, Any]:
        path = self._path.with_name(hashlib.sha256(text.encode()).hexdigest())
        if not path.exists():
            path.write_bytes(pickle.dumps(self._embed(text)))
        return {"text": text, "vector": pickle.loads(path.read_bytes())}
