"""Writes back from its old snapshot, which loses what was appended meanwhile."""

from collections.abc import Awaitable, Callable

from memory_reference import compaction as reference

CAUGHT_BY = "keeps_what_was_appended_meanwhile"


class History(reference.History):
    async def compact(self, summarise: Callable[[list[str]], Awaitable[str]]) -> bool:
        done = await super().compact(summarise)
        if done:
            self._save(self._items[:1])
        return done
