"""Starts with a plain BEGIN, which reads first and asks to write later. That fails at once if
another is writing."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

CAUGHT_BY = "processes_lose_no_write"


class SharedMemory:
    def __init__(self, directory: Path) -> None:
        self._path = directory / "memory.db"

    def append(self, text: str) -> None:
        with self._transaction() as db:
            db.execute("INSERT INTO memory VALUES ('item', NULL, ?)", [json.dumps(text)])

    def items(self) -> list[str]:
        with self._transaction() as db:
            rows = db.execute("SELECT value FROM memory WHERE kind = 'item' ORDER BY rowid")
            return [json.loads(text) for (text,) in rows]

    def get(self, key: str) -> Any:
        with self._transaction() as db:
            return self._value(db, key)

    def update(self, key: str, change: Callable[[Any], Any]) -> Any:
        with self._transaction() as db:
            value = change(self._value(db, key))
            db.execute("REPLACE INTO memory VALUES ('value', ?, ?)", [key, json.dumps(value)])
        return value

    def claim(self, job: str) -> bool:
        with self._transaction() as db:
            added = db.execute("INSERT OR IGNORE INTO memory VALUES ('claim', ?, NULL)", [job])
            return added.rowcount == 1

    def reset(self) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM memory")

    def _value(self, db: sqlite3.Connection, key: str) -> Any:
        query = "SELECT value FROM memory WHERE kind = 'value' AND name = ?"
        rows = db.execute(query, [key]).fetchall()
        return json.loads(rows[0][0]) if rows else None

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self._path, timeout=60, isolation_level=None)) as db, db:
            db.execute("CREATE TABLE IF NOT EXISTS memory (kind, name, value, UNIQUE (kind, name))")
            db.execute("BEGIN")
            yield db
