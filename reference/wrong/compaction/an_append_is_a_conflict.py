"""Counts an append as a conflict, so a busy history is never compacted."""

from memory_reference import compaction as reference

CAUGHT_BY = "keeps_what_was_appended_meanwhile"


class History(reference.History):
    async def append(self, text: str) -> None:
        await super().append(text)
        self._era += 1
