"""Keeps the items that are not in its snapshot, so a text that was appended again meanwhile is
lost."""

from collections.abc import Awaitable, Callable

from memory_reference import compaction as reference

CAUGHT_BY = "keeps_what_was_appended_meanwhile"


class History(reference.History):
    async def compact(self, summarise: Callable[[list[str]], Awaitable[str]]) -> bool:
        era, snapshot = self._era, self._items
        if not snapshot:
            return False
        summary = await summarise(list(snapshot))
        if self._era != era:
            return False
        self._save([summary, *(text for text in self._items if text not in snapshot)])
        self._era += 1
        return True
