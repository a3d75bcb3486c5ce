"""Each call opens its own SQLite connection and runs one immediate transaction."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

Json = bool | int | float | str | list["Json"] | dict[str, "Json"] | None

TABLES = {
    "items": "position INTEGER PRIMARY KEY, text BLOB NOT NULL",
    "entries": "key BLOB PRIMARY KEY, value TEXT NOT NULL",
    "claims": "job BLOB PRIMARY KEY",
}


def read_value(db: sqlite3.Connection, key: str) -> Json:
    rows = db.execute("SELECT value FROM entries WHERE key = ?", (key.encode(),)).fetchall()
    value: Json = json.loads(rows[0][0]) if rows else None
    return value


class SharedMemory:
    def __init__(self, directory: Path) -> None:
        self._path = directory / "memory.db"
        with self._transaction() as db:
            for table, columns in TABLES.items():
                db.execute(f"CREATE TABLE IF NOT EXISTS {table} ({columns})")

    def append(self, text: str) -> None:
        with self._transaction() as db:
            db.execute("INSERT INTO items (text) VALUES (?)", (text.encode(),))

    def items(self) -> list[str]:
        with self._transaction() as db:
            rows = db.execute("SELECT text FROM items ORDER BY position").fetchall()
        return [text.decode() for (text,) in rows]

    def get(self, key: str) -> Json:
        with self._transaction() as db:
            return read_value(db, key)

    def update(self, key: str, change: Callable[[Json], Json]) -> Json:
        with self._transaction() as db:
            value = change(read_value(db, key))
            db.execute("REPLACE INTO entries VALUES (?, ?)", (key.encode(), json.dumps(value)))
            return value

    def claim(self, job: str) -> bool:
        with self._transaction() as db:
            cursor = db.execute("INSERT OR IGNORE INTO claims VALUES (?)", (job.encode(),))
            return cursor.rowcount == 1

    def reset(self) -> None:
        with self._transaction() as db:
            for table in TABLES:
                db.execute(f"DELETE FROM {table}")

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self._path, timeout=60, isolation_level=None)) as db, db:
            db.execute("PRAGMA secure_delete = ON")
            db.execute("BEGIN IMMEDIATE")
            yield db
