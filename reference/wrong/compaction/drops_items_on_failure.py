"""Drops the old items in a finally block, so they vanish although summarising failed."""

from collections.abc import Awaitable, Callable

from memory_reference import compaction as reference

CAUGHT_BY = "a_failed_summary_loses_nothing"


class History(reference.History):
    async def compact(self, summarise: Callable[[list[str]], Awaitable[str]]) -> bool:
        era, taken = self._era, len(self._items)
        if not taken:
            return False
        try:
            summary = await summarise(list(self._items))
        finally:
            if self._era == era:
                self._save(self._items[taken:])
        if self._era != era:
            return False
        self._save([summary, *self._items])
        self._era += 1
        return True
