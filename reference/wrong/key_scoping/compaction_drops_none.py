"""Tidies an owner's file now and then, and takes a stored `None` for a deleted entry."""

import json
from typing import Any

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "holds_up_with_age"


class ScopedStore(reference.ScopedStore):
    _writes = 0

    def put(self, caller: Caller, key: str, value: Any) -> None:
        super().put(caller, key, value)
        self._writes += 1
        if self._writes % 100 == 0:
            kept = {name: it for name, it in self._load(caller).items() if it is not None}
            self._path(caller).write_text(json.dumps(kept), encoding="utf-8")
