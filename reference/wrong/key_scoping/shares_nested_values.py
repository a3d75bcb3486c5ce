"""Gives out shallow copies from a cache, so nested values are shared with the caller.

Reported in google/adk-python#7105.
"""

import copy
from pathlib import Path
from typing import Any

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "values_are_copied"


class ScopedStore(reference.ScopedStore):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._cache: dict[tuple[Path, str], Any] = {}

    def put(self, caller: Caller, key: str, value: Any) -> None:
        self._cache.clear()
        super().put(caller, key, value)

    def get(self, caller: Caller, key: str) -> Any:
        value = self._cache.setdefault((self._path(caller), key), super().get(caller, key))
        return copy.copy(value)

    def forget(self, caller: Caller) -> None:
        self._cache.clear()
        super().forget(caller)
