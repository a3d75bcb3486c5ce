"""One row in SQLite, with a write-ahead log that is synced at every commit."""

import sqlite3
from pathlib import Path
from typing import Any

import orjson

# The exclusive lock spares every commit its locking calls and the shared-memory index.
SETUP = """
PRAGMA locking_mode=EXCLUSIVE;
PRAGMA journal_mode=WAL;
PRAGMA synchronous=FULL;
PRAGMA secure_delete=OFF;
PRAGMA cache_size=-32768;
CREATE TABLE IF NOT EXISTS checkpoint (id INTEGER PRIMARY KEY, saves INTEGER, state BLOB);
"""
# An update, unlike a REPLACE, can keep unchanged pages if the row's length stays the same.
# Without the count it would not sync an equal state, which a killed process may have left unsynced.
SAVE = """
INSERT INTO checkpoint VALUES (1, 1, ?)
ON CONFLICT (id) DO UPDATE SET saves = saves + 1, state = excluded.state
"""


class Checkpointer:
    encode, decode = staticmethod(orjson.dumps), staticmethod(orjson.loads)

    def __init__(self, directory: Path) -> None:
        self.database = sqlite3.connect(directory / "state.db", isolation_level=None)
        self.database.executescript(SETUP)

    def save(self, state: dict[str, Any]) -> None:
        self.database.execute(SAVE, [self.encode(state)])

    def load(self) -> Any:
        row = self.database.execute("SELECT state FROM checkpoint").fetchone()
        return self.decode(row[0]) if row else None

    def close(self) -> None:
        self.database.close()
