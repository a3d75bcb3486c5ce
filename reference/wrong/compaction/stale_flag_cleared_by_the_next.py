"""Marks snapshots as stale with one flag, which the next compaction clears for the earlier one
too."""

from collections.abc import Awaitable, Callable

from memory_reference import compaction as reference

CAUGHT_BY = "only_one_compaction_wins"


class History(reference.History):
    async def reset(self) -> None:
        await super().reset()
        self._is_stale = True

    async def compact(self, summarise: Callable[[list[str]], Awaitable[str]]) -> bool:
        if not (taken := len(self._items)):
            return False
        self._is_stale = False
        summary = await summarise(list(self._items))
        if self._is_stale:
            return False
        self._save([summary, *self._items[taken:]])
        self._is_stale = True
        return True
