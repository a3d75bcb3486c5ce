"""Puts a backslash before each separator inside an id, but none before a backslash."""

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "owners_never_see_each_other"


class ScopedStore(reference.ScopedStore):
    def _owner(self, caller: Caller) -> str:
        return ":".join(part.replace(":", "\\:") for part in (caller.app, caller.user))
