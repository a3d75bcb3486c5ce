"""Takes equal user ids in two apps for one person."""

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "owners_never_see_each_other"


class ScopedStore(reference.ScopedStore):
    def _owner(self, caller: Caller) -> str:
        return caller.user
