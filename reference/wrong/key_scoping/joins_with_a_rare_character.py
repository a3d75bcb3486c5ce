"""Joins app and user with the record separator, trusting that no id holds one."""

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "owners_never_see_each_other"


class ScopedStore(reference.ScopedStore):
    def _owner(self, caller: Caller) -> str:
        return f"{caller.app}\x1e{caller.user}"
