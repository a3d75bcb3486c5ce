"""Returns False while another compaction is under way, though that one has not taken effect yet."""

from collections.abc import Awaitable, Callable

from memory_reference import compaction as reference

CAUGHT_BY = "only_one_compaction_wins"


class History(reference.History):
    _is_busy = False

    async def compact(self, summarise: Callable[[list[str]], Awaitable[str]]) -> bool:
        if self._is_busy:
            return False
        self._is_busy = True
        try:
            return await super().compact(summarise)
        finally:
            self._is_busy = False
