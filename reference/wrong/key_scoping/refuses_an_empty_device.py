"""Demands a device, which is no part of the owner."""

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "any_text_is_a_valid_id"


class ScopedStore(reference.ScopedStore):
    def _owner(self, caller: Caller) -> str:
        if not caller.device:
            raise ValueError("a caller needs a device")
        return super()._owner(caller)
