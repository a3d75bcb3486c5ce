"""Puts the app's length in front, with nothing to say where its digits end."""

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "owners_never_see_each_other"


class ScopedStore(reference.ScopedStore):
    def _owner(self, caller: Caller) -> str:
        return f"{len(caller.app)}{caller.app}{caller.user}"
