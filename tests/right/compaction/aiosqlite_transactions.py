"""Transactions take turns on one aiosqlite connection, and a counter detects conflicts."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path

import aiosqlite

SCHEMA = """
PRAGMA secure_delete = ON;
PRAGMA journal_mode = DELETE;
CREATE TABLE IF NOT EXISTS items (position INTEGER PRIMARY KEY, body BLOB NOT NULL);
"""


class History:
    def __init__(self, directory: Path) -> None:
        self._path = directory / "history.db"
        self._db: aiosqlite.Connection | None = None
        self._lock = asyncio.Lock()
        self._generation = 0

    @asynccontextmanager
    async def _transaction(self) -> AsyncIterator[aiosqlite.Connection]:
        async with self._lock:
            if self._db is None:
                self._db = await aiosqlite.connect(self._path)
                await self._db.executescript(SCHEMA)
            try:
                yield self._db
                await self._db.commit()
            except BaseException:
                await self._db.rollback()
                raise

    async def append(self, text: str) -> None:
        async with self._transaction() as db:
            await db.execute("INSERT INTO items (body) VALUES (?)", (text.encode(),))

    async def items(self) -> list[str]:
        async with self._transaction() as db:
            rows = await db.execute_fetchall("SELECT body FROM items ORDER BY position")
        return [body.decode() for (body,) in rows]

    async def reset(self) -> None:
        async with self._transaction() as db:
            await db.execute("DELETE FROM items")
            self._generation += 1

    async def compact(self, summarise: Callable[[list[str]], Awaitable[str]]) -> bool:
        async with self._transaction() as db:
            rows = list(await db.execute_fetchall("SELECT * FROM items ORDER BY position"))
            generation = self._generation
        if not rows:
            return False
        last = rows[-1][0]
        summary = await summarise([body.decode() for _, body in rows])
        async with self._transaction() as db:
            if generation != self._generation:
                return False
            await db.execute("DELETE FROM items WHERE position <= ?", (last,))
            await db.execute("INSERT INTO items VALUES (?, ?)", (last, summary.encode()))
            self._generation += 1
        return True

    async def close(self) -> None:
        async with self._lock:
            if self._db is not None:
                await self._db.close()
                self._db = None
