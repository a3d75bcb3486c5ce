"""Commits an update if the version is the one it read, but a reset starts the versions again."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from memory_reference import two_writers as reference

CAUGHT_BY = "threads_lose_no_write"


class SharedMemory(reference.SharedMemory):
    def update(self, key: str, change: Callable[[Any], Any]) -> Any:
        while True:
            with self._locked():
                seen = self._load()
            value = change(seen["values"].get(key))
            with self._locked():
                if self._load().get("version") == seen.get("version"):
                    seen["values"][key] = value
                    seen["version"] = seen.get("version", 0) + 1
                    self._path.write_text(json.dumps(seen))
                    return value

    @contextmanager
    def _changing(self) -> Iterator[dict[str, Any]]:
        with super()._changing() as state:
            yield state
            state["version"] = state.get("version", 0) + 1
