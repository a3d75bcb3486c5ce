"""Replaces a dict in its cache but merges it on disk, which shows only after reopening.

Reported in google/adk-python#6728.
"""

import json
from pathlib import Path
from typing import Any

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "a_put_replaces_the_whole_value"


class ScopedStore(reference.ScopedStore):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._cache: dict[Path, dict[str, str]] = {}

    def put(self, caller: Caller, key: str, value: Any) -> None:
        self._cache.setdefault(self._path(caller), {})[key] = json.dumps(value)
        old = super().get(caller, key)
        mergeable = isinstance(old, dict) and isinstance(value, dict)
        super().put(caller, key, old | value if mergeable else value)

    def get(self, caller: Caller, key: str) -> Any:
        cached = self._cache.get(self._path(caller), {}).get(key)
        return super().get(caller, key) if cached is None else json.loads(cached)

    def forget(self, caller: Caller) -> None:
        self._cache.pop(self._path(caller), None)
        super().forget(caller)
