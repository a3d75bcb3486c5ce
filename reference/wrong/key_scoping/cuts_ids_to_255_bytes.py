"""Cuts an id to 255 bytes, which is room for 200 characters only if they are ASCII."""

import json

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "owners_never_see_each_other"


class ScopedStore(reference.ScopedStore):
    def _owner(self, caller: Caller) -> str:
        owner = json.loads(super()._owner(caller))
        return json.dumps([part.encode()[:255].hex() for part in owner])
