"""Takes an empty summary for no summary, and leaves it out."""

from collections.abc import Awaitable, Callable

from memory_reference import compaction as reference

CAUGHT_BY = "compact_replaces_the_items"


class History(reference.History):
    async def compact(self, summarise: Callable[[list[str]], Awaitable[str]]) -> bool:
        done = await super().compact(summarise)
        if done and not self._items[0]:
            self._save(self._items[1:])
        return done
