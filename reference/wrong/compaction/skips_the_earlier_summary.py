"""Leaves an earlier summary out of what it has summarised, and replaces it all the same."""

from collections.abc import Awaitable, Callable

from memory_reference import compaction as reference

CAUGHT_BY = "compact_replaces_the_items"


class History(reference.History):
    _has_summary = False

    async def reset(self) -> None:
        await super().reset()
        self._has_summary = False

    async def compact(self, summarise: Callable[[list[str]], Awaitable[str]]) -> bool:
        done = await super().compact(lambda items: summarise(items[self._has_summary :]))
        self._has_summary |= done
        return done
