"""Counts resets but not compactions, so two that overlap both commit."""

from collections.abc import Awaitable, Callable

from memory_reference import compaction as reference

CAUGHT_BY = "only_one_compaction_wins"


class History(reference.History):
    async def compact(self, summarise: Callable[[list[str]], Awaitable[str]]) -> bool:
        done = await super().compact(summarise)
        if done:
            self._era -= 1
        return done
