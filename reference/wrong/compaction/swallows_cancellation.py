"""Catches a cancellation during the summary, and turns it into False."""

import asyncio
from collections.abc import Awaitable, Callable

from memory_reference import compaction as reference

CAUGHT_BY = "an_interrupted_compaction_harms_nothing"


class History(reference.History):
    async def compact(self, summarise: Callable[[list[str]], Awaitable[str]]) -> bool:
        try:
            return await super().compact(summarise)
        except asyncio.CancelledError:
            return False
