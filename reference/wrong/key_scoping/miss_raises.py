"""Raises KeyError for a miss, where the answer is None."""

from typing import Any

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "reads_back_what_was_put"


class ScopedStore(reference.ScopedStore):
    def get(self, caller: Caller, key: str) -> Any:
        return self._load(caller)[key]
