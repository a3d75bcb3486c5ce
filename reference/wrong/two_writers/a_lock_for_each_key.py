"""Has a lock for each key, though all keys are saved in one file."""

import hashlib
import json
from collections.abc import Callable
from typing import Any

from memory_reference import two_writers as reference

CAUGHT_BY = "threads_lose_no_write"


class SharedMemory(reference.SharedMemory):
    def update(self, key: str, change: Callable[[Any], Any]) -> Any:
        path = self._lock.with_name(hashlib.sha256(key.encode()).hexdigest())
        with path.open("a") as lock, reference.locking(lock.fileno()):
            with self._locked():
                state = self._load()
            value = state["values"][key] = change(state["values"].get(key))
            with self._locked():
                self._path.write_text(json.dumps(state))
        return value
