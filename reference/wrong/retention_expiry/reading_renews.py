"""Restarts an entry's period on every read, as a cache would."""

from collections.abc import Callable
from pathlib import Path

from memory_reference import retention_expiry as reference

CAUGHT_BY = "reading_extends_nothing"


class ExpiringStore(reference.ExpiringStore):
    def __init__(self, directory: Path, clock: Callable[[], float]) -> None:
        super().__init__(directory, clock)
        self._periods: dict[str, float] = {}

    def put(self, key: str, value: str, ttl: float) -> None:
        super().put(key, value, ttl)
        self._periods[key] = ttl

    def get(self, key: str) -> str | None:
        value = super().get(key)
        if value is not None and key in self._periods:
            self.put(key, value, self._periods[key])
        return value
