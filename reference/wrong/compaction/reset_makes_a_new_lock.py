"""Makes a new lock in a reset, so a task that waited for the old one runs beside a newcomer."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path

from memory_reference import compaction as reference

CAUGHT_BY = "tasks_lose_no_write"


class History(reference.History):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._lock = asyncio.Lock()

    async def append(self, text: str) -> None:
        async with self._lock:
            items = await asyncio.to_thread(list, self._items)
            self._save([*items, text])

    async def reset(self) -> None:
        async with self._lock:
            await asyncio.to_thread(self._path.touch)
            await super().reset()
            self._lock = asyncio.Lock()

    async def compact(self, summarise: Callable[[list[str]], Awaitable[str]]) -> bool:
        async def then_wait(items: list[str]) -> str:
            summary = await summarise(items)
            async with self._lock:  # No await follows, so the commit comes before any other call.
                return summary

        return await super().compact(then_wait)
