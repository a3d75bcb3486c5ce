"""Puts its snapshot back when summarising fails, which undoes all that happened meanwhile."""

from collections.abc import Awaitable, Callable

from memory_reference import compaction as reference

CAUGHT_BY = "an_interrupted_compaction_harms_nothing"


class History(reference.History):
    async def compact(self, summarise: Callable[[list[str]], Awaitable[str]]) -> bool:
        before = self._items
        try:
            return await super().compact(summarise)
        except Exception:
            self._save(before)
            raise
