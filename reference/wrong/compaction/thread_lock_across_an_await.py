"""Holds a threading.Lock across an await, so the next task to want it stops the whole event
loop."""

import asyncio
import threading
from pathlib import Path

from memory_reference import compaction as reference

CAUGHT_BY = "tasks_lose_no_write"


class History(reference.History):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._lock = threading.Lock()

    async def append(self, text: str) -> None:
        with self._lock:
            await asyncio.to_thread(self._path.touch)
            await super().append(text)
