"""Reads under a shared lock and then upgrades it to write, but flock lets go in between."""

import fcntl
import json
from collections.abc import Callable
from typing import Any

from memory_reference import two_writers as reference

CAUGHT_BY = "processes_lose_no_write"


class SharedMemory(reference.SharedMemory):
    def update(self, key: str, change: Callable[[Any], Any]) -> Any:
        with self._lock.open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_SH)
            state = self._load()
            value = state["values"][key] = change(state["values"].get(key))
            fcntl.flock(lock, fcntl.LOCK_EX)
            self._path.write_text(json.dumps(state))
        return value
