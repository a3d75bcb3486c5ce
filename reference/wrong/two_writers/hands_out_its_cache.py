"""Parses the file only when it has changed, and hands out the very values that it keeps."""

import json
from typing import Any

from memory_reference import two_writers as reference

CAUGHT_BY = "values_are_copied"


class SharedMemory(reference.SharedMemory):
    _cache: tuple[str, Any] = ("", None)

    def get(self, key: str) -> Any:
        with self._locked():
            if not self._path.exists():
                return None
            if (text := self._path.read_text()) != self._cache[0]:
                self._cache = (text, json.loads(text))
            return self._cache[1]["values"].get(key)
