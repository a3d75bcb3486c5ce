"""Saves appends in threads that take turns in no fixed order, so an older save can land last."""

import asyncio
import json
import threading
from pathlib import Path

from memory_reference import compaction as reference

CAUGHT_BY = "tasks_lose_no_write"


class History(reference.History):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._file_lock = threading.Lock()

    async def append(self, text: str) -> None:
        self._items = [*self._items, text]
        await asyncio.to_thread(self._write, self._items)

    def _save(self, items: list[str]) -> None:
        self._items = items
        self._write(items)

    def _write(self, items: list[str]) -> None:
        with self._file_lock:
            self._path.write_text(json.dumps(items))
