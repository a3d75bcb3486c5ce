"""Uses SQLite with synchronous=NORMAL, under which a write-ahead log is not synced on commit."""

import json
import sqlite3
from pathlib import Path
from typing import Any

CAUGHT_BY = "acknowledged_saves_survive"


class Checkpointer:
    def __init__(self, directory: Path) -> None:
        self._db = sqlite3.connect(directory / "state.db", isolation_level=None)
        self._db.execute("PRAGMA journal_mode=WAL")
        self._db.execute("PRAGMA synchronous=NORMAL")
        self._db.execute("CREATE TABLE IF NOT EXISTS state (id INTEGER PRIMARY KEY, body TEXT)")

    def save(self, state: dict[str, Any]) -> None:
        self._db.execute("REPLACE INTO state VALUES (1, ?)", [json.dumps(state)])

    def load(self) -> dict[str, Any] | None:
        row = self._db.execute("SELECT body FROM state").fetchone()
        return json.loads(row[0]) if row else None

    def close(self) -> None:
        self._db.close()
