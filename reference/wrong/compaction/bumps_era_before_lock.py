"""Counts a reset before it has the lock, so a snapshot of the old items can get the new count."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path

from memory_reference import compaction as reference

CAUGHT_BY = "a_reset_is_never_undone"


class History(reference.History):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._lock = asyncio.Lock()

    async def append(self, text: str) -> None:
        async with self._lock:
            await asyncio.to_thread(self._save, [*self._items, text])

    async def reset(self) -> None:
        self._era += 1
        async with self._lock:
            await asyncio.to_thread(self._save, [])

    async def compact(self, summarise: Callable[[list[str]], Awaitable[str]]) -> bool:
        async with self._lock:
            snapshot = await asyncio.to_thread(list, self._items)
            era, taken = self._era, len(snapshot)
        if not taken:
            return False
        summary = await summarise(snapshot)
        async with self._lock:
            if self._era != era:
                return False
            await asyncio.to_thread(self._save, [summary, *self._items[taken:]])
            self._era += 1
        return True
