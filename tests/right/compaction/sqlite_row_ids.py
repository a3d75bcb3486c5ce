"""Row ids are never reused, so a snapshot is valid while its rows exist, with no lock."""

import sqlite3
from collections.abc import Awaitable, Callable
from pathlib import Path

SCHEMA = """
PRAGMA secure_delete = ON;
PRAGMA journal_mode = DELETE;
CREATE TABLE IF NOT EXISTS items (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    is_summary INTEGER NOT NULL,
    body BLOB NOT NULL
);
"""


class History:
    def __init__(self, directory: Path) -> None:
        self._db = sqlite3.connect(directory / "history.db")
        self._db.executescript(SCHEMA)

    def _rows(self) -> dict[int, str]:
        rows = self._db.execute("SELECT id, body FROM items ORDER BY is_summary DESC, id")
        return {row_id: body.decode() for row_id, body in rows}

    def _insert(self, text: str, *, is_summary: bool) -> None:
        self._db.execute("INSERT INTO items VALUES (NULL, ?, ?)", (is_summary, text.encode()))

    async def append(self, text: str) -> None:
        with self._db:
            self._insert(text, is_summary=False)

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
            self._db.executemany("DELETE FROM items WHERE id = ?", [(key,) for key in snapshot])
            self._insert(summary, is_summary=True)
        return True

    def close(self) -> None:
        self._db.close()
