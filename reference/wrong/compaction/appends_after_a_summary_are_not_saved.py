"""Saves an append only if the history has outgrown the file, but after a compaction goes by the
old length."""

from memory_reference import compaction as reference

CAUGHT_BY = "survives_reopening"


class History(reference.History):
    _saved = 0

    async def append(self, text: str) -> None:
        self._items = [*self._items, text]
        if len(self._items) > self._saved:
            self._save(self._items)
            self._saved = len(self._items)

    async def reset(self) -> None:
        await super().reset()
        self._saved = 0
