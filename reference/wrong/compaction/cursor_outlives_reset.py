"""Keeps a cursor past the summarised messages. A reset leaves it, and it hides the first new
ones."""

import json
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

CAUGHT_BY = "reset_empties_the_history"


class History:
    def __init__(self, directory: Path) -> None:
        self._path = directory / "history.json"
        self._era = 0
        # The summary, a list of one or none, stands for the messages before the cursor.
        saved: Any = json.loads(self._path.read_bytes()) if self._path.exists() else [[], [], 0]
        self._messages, self._summary, self._cursor = saved

    async def append(self, text: str) -> None:
        self._messages.append(text)
        self._save()

    async def items(self) -> list[str]:
        return [*self._summary, *self._messages[self._cursor :]]

    async def reset(self) -> None:
        self._messages, self._summary = [], []
        self._era += 1
        self._save()

    async def compact(self, summarise: Callable[[list[str]], Awaitable[str]]) -> bool:
        snapshot, cursor, era = await self.items(), len(self._messages), self._era
        if not snapshot:
            return False
        summary = await summarise(snapshot)
        if self._era != era:
            return False
        self._summary, self._cursor = [summary], cursor
        self._era += 1
        self._save()
        return True

    def _save(self) -> None:
        self._path.write_text(json.dumps([self._messages, self._summary, self._cursor]))
