"""Looks for a conflict by comparing texts, so equal texts hide a reset or a compaction."""

from collections.abc import Awaitable, Callable

from memory_reference import compaction as reference

CAUGHT_BY = "a_reset_is_never_undone"


class History(reference.History):
    async def compact(self, summarise: Callable[[list[str]], Awaitable[str]]) -> bool:
        snapshot = self._items
        if not snapshot:
            return False
        summary = await summarise(list(snapshot))
        if self._items[: len(snapshot)] != snapshot:
            return False
        self._save([summary, *self._items[len(snapshot) :]])
        return True
