"""Keeps the size of its snapshot on the instance, where a second compaction overwrites it."""

from collections.abc import Awaitable, Callable

from memory_reference import compaction as reference

CAUGHT_BY = "only_one_compaction_wins"


class History(reference.History):
    async def compact(self, summarise: Callable[[list[str]], Awaitable[str]]) -> bool:
        era, self._taken = self._era, len(self._items)
        if not self._taken:
            return False
        summary = await summarise(list(self._items))
        if self._era != era:
            return False
        self._save([summary, *self._items[self._taken :]])
        self._era += 1
        return True
