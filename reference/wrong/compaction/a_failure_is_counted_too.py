"""Counts a compaction that failed as if it had committed, which puts a good snapshot out of
date."""

from collections.abc import Awaitable, Callable

from memory_reference import compaction as reference

CAUGHT_BY = "an_interrupted_compaction_harms_nothing"


class History(reference.History):
    async def compact(self, summarise: Callable[[list[str]], Awaitable[str]]) -> bool:
        try:
            return await super().compact(summarise)
        except BaseException:
            self._era += 1
            raise
