"""Merges ids that look alike but are made of different code points."""

import json
import unicodedata

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "owners_never_see_each_other"


class ScopedStore(reference.ScopedStore):
    def _owner(self, caller: Caller) -> str:
        return json.dumps([unicodedata.normalize("NFC", id_) for id_ in (caller.app, caller.user)])
