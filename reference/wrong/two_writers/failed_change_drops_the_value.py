"""Takes the old value out before it calls change, and saves even if that raises."""

import json
from collections.abc import Callable
from typing import Any

from memory_reference import two_writers as reference

CAUGHT_BY = "a_failed_change_changes_nothing"


class SharedMemory(reference.SharedMemory):
    def update(self, key: str, change: Callable[[Any], Any]) -> Any:
        with self._locked():
            state = self._load()
            try:
                value = state["values"][key] = change(state["values"].pop(key, None))
            finally:
                self._path.write_text(json.dumps(state))
        return value
