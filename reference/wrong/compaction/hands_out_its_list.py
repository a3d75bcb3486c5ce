"""Answers items() with the very list that it keeps."""

from memory_reference import compaction as reference

CAUGHT_BY = "values_are_copied"


class History(reference.History):
    async def items(self) -> list[str]:
        return self._items
