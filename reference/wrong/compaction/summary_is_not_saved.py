"""Puts the summary in its list but not in the file, so the old items are back after reopening."""

from collections.abc import Awaitable, Callable

from memory_reference import compaction as reference

CAUGHT_BY = "survives_reopening"


class History(reference.History):
    async def compact(self, summarise: Callable[[list[str]], Awaitable[str]]) -> bool:
        era, taken = self._era, len(self._items)
        if not taken:
            return False
        summary = await summarise(list(self._items))
        if self._era != era:
            return False
        self._items[:taken] = [summary]
        self._era += 1
        return True
