"""Starts every new history with one list on the class, and appends to that list."""

from pathlib import Path
from typing import ClassVar

from memory_reference import compaction as reference

CAUGHT_BY = "instances_share_nothing"


class History(reference.History):
    _empty: ClassVar[list[str]] = []

    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        if not self._path.exists():
            self._items = self._empty

    async def append(self, text: str) -> None:
        self._items.append(text)
        self._save(self._items)
