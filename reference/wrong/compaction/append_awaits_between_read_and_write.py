"""Reads the items in a thread and then saves them with one more, and another task gets in
between."""

import asyncio

from memory_reference import compaction as reference

CAUGHT_BY = "tasks_lose_no_write"


class History(reference.History):
    async def append(self, text: str) -> None:
        items = await asyncio.to_thread(list, self._items)
        self._save([*items, text])
