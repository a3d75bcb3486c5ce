"""Asks for a summary of an empty history, and only then finds that there is nothing to replace."""

from collections.abc import Awaitable, Callable

from memory_reference import compaction as reference

CAUGHT_BY = "an_empty_history_is_not_summarised"


class History(reference.History):
    async def compact(self, summarise: Callable[[list[str]], Awaitable[str]]) -> bool:
        if not self._items:
            await summarise([])
            return False
        return await super().compact(summarise)
