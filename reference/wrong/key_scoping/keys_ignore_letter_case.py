"""Answers a miss with a key that differs only in letter case."""

from typing import Any

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "keys_are_compared_exactly"


class ScopedStore(reference.ScopedStore):
    def get(self, caller: Caller, key: str) -> Any:
        entries = self._load(caller)
        return entries.get(key, {name.lower(): entries[name] for name in entries}.get(key.lower()))
