"""Loads each value only as far as its first NUL, as a C string would be."""

from collections.abc import Callable
from pathlib import Path

from memory_reference import retention_expiry as reference

CAUGHT_BY = "any_text_survives"


class ExpiringStore(reference.ExpiringStore):
    def __init__(self, directory: Path, clock: Callable[[], float]) -> None:
        super().__init__(directory, clock)
        for key, (value, deadline) in self._entries.items():
            self._entries[key] = (value.partition("\0")[0], deadline)
