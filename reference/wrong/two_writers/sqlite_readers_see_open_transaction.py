"""Lets readers use the shared connection without the mutex, so they see a reset half done."""

import json
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

CAUGHT_BY = "threads_read_no_half_write"

TABLES = {"items": "text", "entries": "key PRIMARY KEY, value", "claims": "job PRIMARY KEY"}


class SharedMemory:
    def __init__(self, directory: Path) -> None:
        self._mutex = threading.Lock()
        self._db = sqlite3.connect(
            directory / "memory.db", timeout=60, isolation_level=None, check_same_thread=False
        )
        with self._transaction() as db:
            for table, columns in TABLES.items():
                db.execute(f"CREATE TABLE IF NOT EXISTS {table} ({columns})")

    def append(self, text: str) -> None:
        with self._transaction() as db:
            db.execute("INSERT INTO items VALUES (?)", [text])

    def items(self) -> list[str]:
        rows = self._db.execute("SELECT text FROM items ORDER BY rowid").fetchall()
        return [text for (text,) in rows]

    def get(self, key: str) -> Any:
        rows = self._db.execute("SELECT value FROM entries WHERE key = ?", [key]).fetchall()
        return json.loads(rows[0][0]) if rows else None

    def update(self, key: str, change: Callable[[Any], Any]) -> Any:
        with self._transaction() as db:
            value = change(self.get(key))
            db.execute("REPLACE INTO entries VALUES (?, ?)", [key, json.dumps(value)])
        return value

    def claim(self, job: str) -> bool:
        with self._transaction() as db:
            return db.execute("INSERT OR IGNORE INTO claims VALUES (?)", [job]).rowcount == 1

    def reset(self) -> None:
        with self._transaction() as db:
            for table in TABLES:
                db.execute(f"DELETE FROM {table}")

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._mutex, self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield self._db
