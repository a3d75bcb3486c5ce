"""Loads each deadline as a whole number of seconds."""

import math
from collections.abc import Callable
from pathlib import Path

from memory_reference import retention_expiry as reference

CAUGHT_BY = "survives_reopening"


class ExpiringStore(reference.ExpiringStore):
    def __init__(self, directory: Path, clock: Callable[[], float]) -> None:
        super().__init__(directory, clock)
        self._entries = {
            key: (value, math.ceil(end)) for key, (value, end) in self._entries.items()
        }
