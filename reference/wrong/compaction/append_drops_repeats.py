"""Skips a text that equals the last one, so repeats go missing."""

from memory_reference import compaction as reference

CAUGHT_BY = "items_come_back_in_order"


class History(reference.History):
    async def append(self, text: str) -> None:
        if self._items[-1:] != [text]:
            await super().append(text)
