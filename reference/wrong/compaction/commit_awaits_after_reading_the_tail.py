"""Keeps what was appended during the summary, but not what is appended while it writes its
draft."""

import asyncio
import json
import uuid
from collections.abc import Awaitable, Callable

from memory_reference import compaction as reference

CAUGHT_BY = "keeps_what_was_appended_meanwhile"


class History(reference.History):
    async def compact(self, summarise: Callable[[list[str]], Awaitable[str]]) -> bool:
        era, taken = self._era, len(self._items)
        if not taken:
            return False
        items = [await summarise(list(self._items)), *self._items[taken:]]
        draft = self._path.with_name(uuid.uuid4().hex)
        await asyncio.to_thread(draft.write_text, json.dumps(items))
        if self._era != era:
            draft.unlink()
            return False
        draft.replace(self._path)
        self._items = items
        self._era += 1
        return True
