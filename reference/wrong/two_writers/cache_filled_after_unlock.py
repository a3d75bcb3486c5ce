"""Reads the state under the lock but caches it after the release, under what may be a newer
stamp."""

import hashlib
from typing import Any

from memory_reference import two_writers as reference

CAUGHT_BY = "threads_read_no_half_write"


class SharedMemory(reference.SharedMemory):
    _cache: tuple[str, Any] = ("", None)

    def items(self) -> list[str]:
        with self._locked():
            if self._cache[0] and self._cache[0] == self._stamp():
                return list(self._cache[1])
            items = self._load()["items"]
        with self._locked():
            self._cache = (self._stamp(), items)
        return list(items)

    def _stamp(self) -> str:
        return hashlib.sha256(self._path.read_bytes()).hexdigest() if self._path.exists() else ""
