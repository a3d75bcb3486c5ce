"""Gives each of an owner's devices a memory of its own."""

import json

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "owners_see_their_entries_on_every_device"


class ScopedStore(reference.ScopedStore):
    def _owner(self, caller: Caller) -> str:
        return json.dumps([caller.app, caller.user, caller.device])
