"""SQLite with a rollback journal and a connection for each call. A purge rebuilds the file."""

import math
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any


class ExpiringStore:
    def __init__(self, directory: Path, clock: Callable[[], float]) -> None:
        self.path, self.now = directory / "store.db", clock
        self.run("CREATE TABLE IF NOT EXISTS kept (key TEXT PRIMARY KEY, value TEXT, until REAL)")

    def put(self, key: str, value: str, ttl: float) -> None:
        if not math.isfinite(ttl) or ttl <= 0:
            raise ValueError(ttl)
        self.run("REPLACE INTO kept VALUES (?, ?, ?)", key, value, self.now() + ttl)

    def get(self, key: str) -> str | None:
        found = self.run("SELECT value FROM kept WHERE key = ? AND until > ?", key, self.now())
        return found[0] if found else None

    def keys(self) -> list[str]:
        return self.run("SELECT key FROM kept WHERE until > ?", self.now())

    def purge(self) -> None:
        self.run("DELETE FROM kept WHERE until <= ?", self.now())
        self.run("VACUUM")

    def run(self, sql: str, *parameters: str | float) -> list[Any]:
        with closing(sqlite3.connect(self.path, isolation_level=None)) as db:
            db.execute("PRAGMA synchronous = OFF")
            return [row[0] for row in db.execute(sql, parameters)]
