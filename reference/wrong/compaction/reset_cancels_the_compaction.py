"""Cancels running summaries in a reset, so their callers get a CancelledError and not False."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path

from memory_reference import compaction as reference

CAUGHT_BY = "a_reset_is_never_undone"


class History(reference.History):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._running: list[asyncio.Future[str]] = []

    async def reset(self) -> None:
        await super().reset()
        while self._running:
            self._running.pop().cancel()

    async def compact(self, summarise: Callable[[list[str]], Awaitable[str]]) -> bool:
        def start(items: list[str]) -> Awaitable[str]:
            self._running.append(asyncio.ensure_future(summarise(items)))
            return self._running[-1]

        return await super().compact(start)
