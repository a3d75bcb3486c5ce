"""Forgets only the first 100 entries."""

import json

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "holds_hundreds_of_keys"


class ScopedStore(reference.ScopedStore):
    def forget(self, caller: Caller) -> None:
        rest = dict(list(self._load(caller).items())[100:])
        self._path(caller).write_text(json.dumps(rest), encoding="utf-8")
