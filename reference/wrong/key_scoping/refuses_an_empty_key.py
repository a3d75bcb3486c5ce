"""Refuses an empty key as well as an empty owner."""

from typing import Any

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "any_text_is_a_valid_id"


class ScopedStore(reference.ScopedStore):
    def put(self, caller: Caller, key: str, value: Any) -> None:
        if not key:
            raise ValueError("a key must not be empty")
        super().put(caller, key, value)
