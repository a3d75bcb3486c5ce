"""Counts a compaction that gave up as if it had committed, which puts a good snapshot out of
date."""

from collections.abc import Awaitable, Callable

from memory_reference import compaction as reference

CAUGHT_BY = "only_one_compaction_wins"


class History(reference.History):
    async def compact(self, summarise: Callable[[list[str]], Awaitable[str]]) -> bool:
        if not self._items:
            return False
        done = await super().compact(summarise)
        if not done:
            self._era += 1
        return done
