"""Starts every new store from one dict on the class."""

from collections.abc import Callable
from pathlib import Path
from typing import ClassVar

from memory_reference import retention_expiry as reference

CAUGHT_BY = "instances_share_nothing"


class ExpiringStore(reference.ExpiringStore):
    _empty: ClassVar[dict[str, tuple[str, float]]] = {}

    def __init__(self, directory: Path, clock: Callable[[], float]) -> None:
        super().__init__(directory, clock)
        if not self._path.exists():
            self._entries = self._empty
