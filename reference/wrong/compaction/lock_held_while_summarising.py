"""Holds a lock for compactions while it summarises, so one waits for another."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path

from memory_reference import compaction as reference

CAUGHT_BY = "no_call_waits_for_a_summary"


class History(reference.History):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._compacting = asyncio.Lock()

    async def compact(self, summarise: Callable[[list[str]], Awaitable[str]]) -> bool:
        async with self._compacting:
            return await super().compact(summarise)
