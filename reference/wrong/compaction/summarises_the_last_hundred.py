"""Has only the last hundred items summarised, and replaces them all."""

from collections.abc import Awaitable, Callable

from memory_reference import compaction as reference

CAUGHT_BY = "holds_up_with_age"


class History(reference.History):
    async def compact(self, summarise: Callable[[list[str]], Awaitable[str]]) -> bool:
        return await super().compact(lambda items: summarise(items[-100:]))
