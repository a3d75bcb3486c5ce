"""Caches the very object that was last put, which its caller may go on to change."""

import copy
from pathlib import Path
from typing import Any

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "values_are_copied"


class ScopedStore(reference.ScopedStore):
    _last: tuple[Path, str, Any] | None = None

    def put(self, caller: Caller, key: str, value: Any) -> None:
        super().put(caller, key, value)
        self._last = (self._path(caller), key, value)

    def get(self, caller: Caller, key: str) -> Any:
        if self._last and self._last[:2] == (self._path(caller), key) and key in self.keys(caller):
            return copy.deepcopy(self._last[2])
        return super().get(caller, key)
