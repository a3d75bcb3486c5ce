"""Notes the count of resets only after it has awaited its snapshot, so it misses one in between."""

import asyncio
from collections.abc import Awaitable, Callable

from memory_reference import compaction as reference

CAUGHT_BY = "a_reset_is_never_undone"


class History(reference.History):
    async def compact(self, summarise: Callable[[list[str]], Awaitable[str]]) -> bool:
        snapshot = await asyncio.to_thread(list, self._items)
        era, taken = self._era, len(snapshot)
        if not taken:
            return False
        summary = await summarise(snapshot)
        if self._era != era:
            return False
        self._save([summary, *self._items[taken:]])
        self._era += 1
        return True
