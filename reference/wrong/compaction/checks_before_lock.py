"""Checks that its snapshot still stands and then waits for the lock, whose holder may change
that."""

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
        async with self._lock:
            await asyncio.to_thread(self._save, [])
            self._era += 1

    async def compact(self, summarise: Callable[[list[str]], Awaitable[str]]) -> bool:
        async with self._lock:
            era, snapshot = self._era, self._items
        if not snapshot:
            return False
        summary = await summarise(list(snapshot))
        if self._era != era:
            return False
        async with self._lock:
            await asyncio.to_thread(self._save, [summary, *self._items[len(snapshot) :]])
            self._era += 1
        return True
