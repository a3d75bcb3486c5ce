"""Reads the file again only if its size or its time in seconds differs, and a quick write
changes neither."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import Any

from memory_reference import two_writers as reference

CAUGHT_BY = "processes_see_each_others_writes"


class SharedMemory(reference.SharedMemory):
    _cache: tuple[object, Any] = (None, None)

    def get(self, key: str) -> Any:
        with self._locked():
            if not self._path.exists():
                return None
            status = self._path.stat()
            if (stamp := (int(status.st_mtime), status.st_size)) != self._cache[0]:
                self._cache = (stamp, self._load())
            return deepcopy(self._cache[1]["values"].get(key))

    @contextmanager
    def _changing(self) -> Iterator[dict[str, Any]]:
        with super()._changing() as state:
            yield state
            self._cache = (None, None)
