"""Takes an id of white space for an empty one."""

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "any_text_is_a_valid_id"


class ScopedStore(reference.ScopedStore):
    def _owner(self, caller: Caller) -> str:
        if caller.app.isspace() or caller.user.isspace():
            raise ValueError("an id must not be blank")
        return super()._owner(caller)
