"""Caches reads by caller, device included, so a write on one device is stale on the others."""

import copy
from pathlib import Path
from typing import Any

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "owners_see_their_entries_on_every_device"


class ScopedStore(reference.ScopedStore):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._found: dict[tuple[Caller, str], Any] = {}

    def put(self, caller: Caller, key: str, value: Any) -> None:
        super().put(caller, key, value)
        self._found.pop((caller, key), None)

    def get(self, caller: Caller, key: str) -> Any:
        if self._found.get((caller, key)) is None:
            self._found[caller, key] = super().get(caller, key)
        return copy.deepcopy(self._found[caller, key])

    def forget(self, caller: Caller) -> None:
        super().forget(caller)
        self._found.clear()
