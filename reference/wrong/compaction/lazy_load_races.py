"""Loads the file on first use. Two first calls both load it, and the slower overwrites newer
items."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from pathlib import Path

from memory_reference import compaction as reference

CAUGHT_BY = "tasks_lose_no_write"


class History(reference.History):
    def __init__(self, directory: Path) -> None:
        self._path = directory / "history.json"
        self._era = 0
        self._is_loaded = False

    async def append(self, text: str) -> None:
        await self._load()
        await super().append(text)

    async def items(self) -> list[str]:
        await self._load()
        return await super().items()

    async def reset(self) -> None:
        await self._load()
        await super().reset()

    async def compact(self, summarise: Callable[[list[str]], Awaitable[str]]) -> bool:
        await self._load()
        return await super().compact(summarise)

    async def _load(self) -> None:
        if not self._is_loaded:
            self._items = await asyncio.to_thread(self._read)
            self._is_loaded = True

    def _read(self) -> list[str]:
        return list(json.loads(self._path.read_bytes())) if self._path.exists() else []

    def _save(self, items: list[str]) -> None:
        draft = self._path.with_suffix(".draft")
        draft.write_text(json.dumps(items))
        draft.replace(self._path)
        self._items = items
