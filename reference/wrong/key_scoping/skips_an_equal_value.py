"""Skips a put when == sees no change, so True cannot replace 1."""

from typing import Any

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "a_put_replaces_the_whole_value"


class ScopedStore(reference.ScopedStore):
    def put(self, caller: Caller, key: str, value: Any) -> None:
        entries = self._load(caller)
        if key not in entries or entries[key] != value:
            super().put(caller, key, value)
