"""Each step is one function that runs in a thread and holds a threading.Lock."""

import asyncio
import json
import threading
from collections.abc import Awaitable, Callable
from pathlib import Path


class History:
    def __init__(self, directory: Path) -> None:
        self._path = directory / "history.jsonl"
        self._path.touch()
        self._lock = threading.Lock()
        self._generation = 0

    def _append(self, text: str) -> None:
        with self._lock, self._path.open("a") as file:
            file.write(json.dumps(text) + "\n")

    def _snapshot(self) -> tuple[list[str], int]:
        with self._lock, self._path.open() as file:
            return [json.loads(line) for line in file], self._generation

    def _reset(self) -> None:
        with self._lock:
            self._path.write_text("")
            self._generation += 1

    def _commit(self, summary: str, count: int, generation: int) -> bool:
        with self._lock:
            if generation != self._generation:
                return False
            lines = self._path.read_text().splitlines(keepends=True)
            lines[:count] = [json.dumps(summary) + "\n"]
            self._path.write_text("".join(lines))
            self._generation += 1
            return True

    async def append(self, text: str) -> None:
        await asyncio.to_thread(self._append, text)

    async def items(self) -> list[str]:
        items, _ = await asyncio.to_thread(self._snapshot)
        return items

    async def reset(self) -> None:
        await asyncio.to_thread(self._reset)

    async def compact(self, summarise: Callable[[list[str]], Awaitable[str]]) -> bool:
        snapshot, generation = await asyncio.to_thread(self._snapshot)
        if not snapshot:
            return False
        count = len(snapshot)
        summary = await summarise(snapshot)
        return await asyncio.to_thread(self._commit, summary, count, generation)
