"""Asks for a page of 500 keys, and takes that for all of them."""

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "holds_hundreds_of_keys"


class ScopedStore(reference.ScopedStore):
    def keys(self, caller: Caller) -> list[str]:
        return super().keys(caller)[:500]
