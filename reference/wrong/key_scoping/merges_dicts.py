"""Merges a new dict into the old one."""

from typing import Any

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "a_put_replaces_the_whole_value"


class ScopedStore(reference.ScopedStore):
    def put(self, caller: Caller, key: str, value: Any) -> None:
        old = self.get(caller, key)
        if isinstance(old, dict) and isinstance(value, dict):
            value = old | value
        super().put(caller, key, value)
