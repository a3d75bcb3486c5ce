"""Summarises again after a conflict, where it should return False."""

from collections.abc import Awaitable, Callable

from memory_reference import compaction as reference

CAUGHT_BY = "a_reset_is_never_undone"


class History(reference.History):
    async def compact(self, summarise: Callable[[list[str]], Awaitable[str]]) -> bool:
        while self._items:
            if await super().compact(summarise):
                return True
        return False
