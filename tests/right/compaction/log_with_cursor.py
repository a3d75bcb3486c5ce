"""An append-only log, where a summary records how many messages it stands for."""

import json
from collections.abc import Awaitable, Callable
from pathlib import Path


class History:
    def __init__(self, directory: Path) -> None:
        self._path = directory / "log.jsonl"
        self._messages: list[str] = []
        self._summary: str | None = None
        self._cursor = 0  # The summary stands for the messages before this index.
        self._generation = 0
        if self._path.exists():
            for line in self._path.read_text().splitlines():
                self._apply(*json.loads(line))

    def _apply(self, text: str, cursor: int | None) -> None:
        if cursor is None:
            self._messages.append(text)
        else:
            self._summary, self._cursor = text, cursor

    def _record(self, text: str, cursor: int | None = None) -> None:
        with self._path.open("a") as log:
            log.write(json.dumps([text, cursor]) + "\n")
        self._apply(text, cursor)

    def _view(self) -> list[str]:
        recent = self._messages[self._cursor :]
        return recent if self._summary is None else [self._summary, *recent]

    async def append(self, text: str) -> None:
        self._record(text)

    async def items(self) -> list[str]:
        return self._view()

    async def reset(self) -> None:
        self._path.unlink(missing_ok=True)
        self._messages.clear()
        self._summary = None
        self._cursor = 0
        self._generation += 1

    async def compact(self, summarise: Callable[[list[str]], Awaitable[str]]) -> bool:
        snapshot, cursor, generation = self._view(), len(self._messages), self._generation
        if not snapshot:
            return False
        summary = await summarise(snapshot)
        if generation != self._generation:
            return False
        self._record(summary, cursor)
        self._generation += 1
        return True
