"""Returns early on a conflict without releasing the lock, so later calls wait for ever."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path

from memory_reference import compaction as reference

CAUGHT_BY = "a_reset_is_never_undone"


class History(reference.History):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._lock = asyncio.Lock()

    async def items(self) -> list[str]:
        async with self._lock:
            return await super().items()

    async def compact(self, summarise: Callable[[list[str]], Awaitable[str]]) -> bool:
        era, taken = self._era, len(self._items)
        if not taken:
            return False
        summary = await summarise(list(self._items))
        await self._lock.acquire()
        if self._era != era:
            return False
        self._save([summary, *self._items[taken:]])
        self._era += 1
        self._lock.release()
        return True
