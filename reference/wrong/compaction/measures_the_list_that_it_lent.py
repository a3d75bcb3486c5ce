"""Gives summarise a copy of the items, but takes that copy's length only when it is back."""

from collections.abc import Awaitable, Callable

from memory_reference import compaction as reference

CAUGHT_BY = "values_are_copied"


class History(reference.History):
    async def compact(self, summarise: Callable[[list[str]], Awaitable[str]]) -> bool:
        era, snapshot = self._era, list(self._items)
        if not snapshot:
            return False
        summary = await summarise(snapshot)
        if self._era != era:
            return False
        self._save([summary, *self._items[len(snapshot) :]])
        self._era += 1
        return True
