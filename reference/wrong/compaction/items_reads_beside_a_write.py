"""Reads the file in a thread with no lock, so it can find it empty while another call rewrites
it."""

import asyncio
import json

from memory_reference import compaction as reference

CAUGHT_BY = "tasks_lose_no_write"


class History(reference.History):
    async def items(self) -> list[str]:
        return await asyncio.to_thread(self._read)

    def _read(self) -> list[str]:
        return list(json.loads(self._path.read_bytes())) if self._path.exists() else []
