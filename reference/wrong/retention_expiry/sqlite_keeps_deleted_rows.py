"""Purges with DELETE, while the rows live on in SQLite's write-ahead log."""

import math
import sqlite3
from collections.abc import Callable
from pathlib import Path

CAUGHT_BY = "purge_erases_the_files"


class ExpiringStore:
    def __init__(self, directory: Path, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._db = sqlite3.connect(directory / "entries.db", isolation_level=None)
        self._db.executescript(
            "PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL;"
            "CREATE TABLE IF NOT EXISTS entries (key TEXT PRIMARY KEY, value TEXT, deadline REAL)"
        )

    def put(self, key: str, value: str, ttl: float) -> None:
        if not 0 < ttl < math.inf:
            raise ValueError("ttl must be positive and finite")
        self._db.execute("REPLACE INTO entries VALUES (?, ?, ?)", (key, value, self._clock() + ttl))

    def get(self, key: str) -> str | None:
        return self._live().get(key)

    def keys(self) -> list[str]:
        return list(self._live())

    def purge(self) -> None:
        self._db.execute("DELETE FROM entries WHERE deadline <= ?", (self._clock(),))

    def close(self) -> None:
        self._db.close()

    def _live(self) -> dict[str, str]:
        query = "SELECT key, value FROM entries WHERE ? < deadline"
        return dict(self._db.execute(query, (self._clock(),)))
