"""Saves the time left instead of the deadline, so reopening extends every entry."""

import json
from collections.abc import Callable
from pathlib import Path

from memory_reference import retention_expiry as reference

CAUGHT_BY = "survives_reopening"


class ExpiringStore(reference.ExpiringStore):
    def __init__(self, directory: Path, clock: Callable[[], float]) -> None:
        super().__init__(directory, clock)
        self._entries = {
            key: (value, clock() + left) for key, (value, left) in self._entries.items()
        }

    def _save(self) -> None:
        now = self._clock()
        stored = {key: (value, deadline - now) for key, (value, deadline) in self._entries.items()}
        self._path.write_text(json.dumps(stored), encoding="utf-8")
