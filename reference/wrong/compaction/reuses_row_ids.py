"""Knows its snapshot by row ids. Without AUTOINCREMENT SQLite reuses them, so new rows pass for
the old."""

import sqlite3
from collections.abc import Awaitable, Callable
from pathlib import Path

CAUGHT_BY = "a_reset_is_never_undone"


class History:
    def __init__(self, directory: Path) -> None:
        self._db = sqlite3.connect(directory / "history.db")
        self._db.execute("CREATE TABLE IF NOT EXISTS items (id INTEGER PRIMARY KEY, summary, text)")

    async def append(self, text: str) -> None:
        with self._db:
            self._db.execute("INSERT INTO items VALUES (NULL, FALSE, ?)", [text])

    async def items(self) -> list[str]:
        return list(self._rows().values())

    async def reset(self) -> None:
        with self._db:
            self._db.execute("DELETE FROM items")

    async def compact(self, summarise: Callable[[list[str]], Awaitable[str]]) -> bool:
        snapshot = self._rows()
        if not snapshot:
            return False
        summary = await summarise(list(snapshot.values()))
        if not snapshot.keys() <= self._rows().keys():
            return False
        with self._db:
            self._db.executemany("DELETE FROM items WHERE id = ?", [[row] for row in snapshot])
            self._db.execute("INSERT INTO items VALUES (NULL, TRUE, ?)", [summary])
        return True

    def close(self) -> None:
        self._db.close()

    def _rows(self) -> dict[int, str]:
        return dict(self._db.execute("SELECT id, text FROM items ORDER BY summary DESC, id"))
