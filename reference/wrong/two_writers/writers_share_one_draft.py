"""Writes every update's draft under the same name before it locks, so drafts get swapped."""

import json
from collections.abc import Callable
from typing import Any

from memory_reference import two_writers as reference

CAUGHT_BY = "threads_lose_no_write"


class SharedMemory(reference.SharedMemory):
    def update(self, key: str, change: Callable[[Any], Any]) -> Any:
        draft = self._path.with_suffix(".draft")
        while True:
            with self._locked():
                state = self._load()
            seen = json.dumps(state)
            value = state["values"][key] = change(state["values"].get(key))
            draft.write_text(json.dumps(state))
            with self._locked():
                if json.dumps(self._load()) == seen:
                    draft.replace(self._path)
                    return value
