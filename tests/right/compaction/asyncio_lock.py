"""An asyncio.Lock guards the file work in threads, and is free while summarising."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from pathlib import Path


class History:
    def __init__(self, directory: Path) -> None:
        self._path = directory / "history.json"
        self._lock = asyncio.Lock()
        self._generation = 0

    def _read(self) -> list[str]:
        return json.loads(self._path.read_text()) if self._path.exists() else []

    def _write(self, items: list[str]) -> None:
        draft = self._path.with_suffix(".tmp")
        draft.write_text(json.dumps(items))
        draft.replace(self._path)

    async def append(self, text: str) -> None:
        async with self._lock:
            items = await asyncio.to_thread(self._read)
            await asyncio.to_thread(self._write, [*items, text])

    async def items(self) -> list[str]:
        async with self._lock:
            return await asyncio.to_thread(self._read)

    async def reset(self) -> None:
        async with self._lock:
            await asyncio.to_thread(self._write, [])
            self._generation += 1

    async def compact(self, summarise: Callable[[list[str]], Awaitable[str]]) -> bool:
        async with self._lock:
            snapshot = await asyncio.to_thread(self._read)
            generation = self._generation
        if not snapshot:
            return False
        summary = await summarise(list(snapshot))
        async with self._lock:
            if generation != self._generation:
                return False
            items = await asyncio.to_thread(self._read)
            await asyncio.to_thread(self._write, [summary, *items[len(snapshot) :]])
            self._generation += 1
            return True
