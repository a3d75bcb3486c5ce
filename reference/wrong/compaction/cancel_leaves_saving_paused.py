"""Pauses saving during a summary, and resumes it in `except Exception`, which a cancellation
passes by."""

from collections.abc import Awaitable, Callable

from memory_reference import compaction as reference

CAUGHT_BY = "an_interrupted_compaction_harms_nothing"


class History(reference.History):
    _compactions = 0

    async def compact(self, summarise: Callable[[list[str]], Awaitable[str]]) -> bool:
        self._compactions += 1
        try:
            done = await super().compact(summarise)
        except Exception:
            self._resume()
            raise
        self._resume()
        return done

    def _resume(self) -> None:
        self._compactions -= 1
        super()._save(self._items)

    def _save(self, items: list[str]) -> None:
        self._items = items
        if not self._compactions:  # A running compaction saves when it ends.
            super()._save(items)
