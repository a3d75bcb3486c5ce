"""Caches by owner number. `forget` frees the number, and leaves its cache to the next owner."""

import copy
from pathlib import Path
from typing import Any

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "forget_removes_only_its_owner"


class ScopedStore(reference.ScopedStore):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._numbers: dict[Path, int] = {}
        self._cache: dict[tuple[int, str], Any] = {}

    def put(self, caller: Caller, key: str, value: Any) -> None:
        super().put(caller, key, value)
        self._cache.pop((self._number(caller), key), None)

    def get(self, caller: Caller, key: str) -> Any:
        if not self._path(caller).exists():
            return None
        slot = self._number(caller), key
        if self._cache.get(slot) is None:
            self._cache[slot] = super().get(caller, key)
        return copy.deepcopy(self._cache[slot])

    def forget(self, caller: Caller) -> None:
        super().forget(caller)
        self._numbers.pop(self._path(caller), None)

    def _number(self, caller: Caller) -> int:
        # One more than the largest in use, as SQLite numbers its rows.
        following = max(self._numbers.values(), default=0) + 1
        return self._numbers.setdefault(self._path(caller), following)
