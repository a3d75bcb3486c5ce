"""Starts every new store from one dict on the class."""

from pathlib import Path
from typing import ClassVar

from memory_reference import reset as reference

CAUGHT_BY = "instances_share_nothing"


class SessionMemory(reference.SessionMemory):
    _empty: ClassVar[dict[str, str]] = {}

    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        if not self._path.exists():
            self._values = self._empty
