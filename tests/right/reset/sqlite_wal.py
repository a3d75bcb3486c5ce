"""SQLite with a write-ahead log. A reset rebuilds the database and then empties the log."""

import sqlite3
from pathlib import Path

SCHEMA = """
PRAGMA synchronous = OFF;
PRAGMA journal_mode = WAL;
CREATE TABLE IF NOT EXISTS named (name TEXT PRIMARY KEY, value TEXT);
CREATE TABLE IF NOT EXISTS texts (id INTEGER PRIMARY KEY, text TEXT);
"""


class SessionMemory:
    def __init__(self, directory: Path) -> None:
        self.db = sqlite3.connect(directory / "memory.db", isolation_level=None)
        self.db.executescript(SCHEMA)

    def set(self, name: str, value: str) -> None:
        self.db.execute("REPLACE INTO named VALUES (?, ?)", (name, value))

    def get(self, name: str) -> str | None:
        row = self.db.execute("SELECT value FROM named WHERE name = ?", (name,)).fetchone()
        return row[0] if row else None

    def record(self, text: str) -> None:
        self.db.execute("INSERT INTO texts (text) VALUES (?)", (text,))

    def recent(self) -> list[str]:
        rows = self.db.execute("SELECT text FROM texts ORDER BY id DESC LIMIT 5").fetchall()
        return [text for (text,) in reversed(rows)]

    def reset(self) -> None:
        self.db.executescript(
            "DELETE FROM named; DELETE FROM texts; VACUUM; PRAGMA wal_checkpoint(TRUNCATE);"
        )

    def close(self) -> None:
        self.db.close()
