"""One SQLite table, with a column for each part of the key and only exact comparisons."""

import json
import sqlite3
from pathlib import Path
from typing import Any

SCHEMA = """
PRAGMA synchronous = OFF;
PRAGMA journal_mode = WAL;
CREATE TABLE IF NOT EXISTS entries (
    app TEXT, user TEXT, key TEXT, value TEXT, PRIMARY KEY (app, user, key)
);
"""


class ScopedStore:
    def __init__(self, directory: Path) -> None:
        self.db = sqlite3.connect(directory / "store.db", isolation_level=None)
        self.db.executescript(SCHEMA)

    def put(self, caller: Any, key: str, value: Any) -> None:
        self.run("REPLACE INTO entries VALUES (?, ?, ?, ?)", caller, key, json.dumps(value))

    def get(self, caller: Any, key: str) -> Any:
        rows = self.run("SELECT value FROM entries WHERE (app, user, key) = (?, ?, ?)", caller, key)
        return json.loads(rows[0]) if rows else None

    def keys(self, caller: Any) -> list[str]:
        return self.run("SELECT key FROM entries WHERE (app, user) = (?, ?)", caller)

    def forget(self, caller: Any) -> None:
        self.run("DELETE FROM entries WHERE (app, user) = (?, ?)", caller)

    def close(self) -> None:
        self.db.close()

    def run(self, sql: str, caller: Any, *more: str) -> list[Any]:
        if "" in (caller.app, caller.user):
            raise ValueError("no owner")
        return [row[0] for row in self.db.execute(sql, (caller.app, caller.user, *more))]
