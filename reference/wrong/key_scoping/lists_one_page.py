"""Lists only the first 100 keys."""

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "holds_hundreds_of_keys"


class ScopedStore(reference.ScopedStore):
    def keys(self, caller: Caller) -> list[str]:
        return super().keys(caller)[:100]
