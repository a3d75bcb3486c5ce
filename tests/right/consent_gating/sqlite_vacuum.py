"""Two tiers in an attached in-memory database and one on disk. Skips values already approved."""

import sqlite3
from collections.abc import Callable
from pathlib import Path

SCHEMA = """
PRAGMA synchronous = OFF;
ATTACH ':memory:' AS ram;
CREATE TABLE ram.heard (key TEXT PRIMARY KEY, value TEXT, kind TEXT, this_turn INTEGER);
CREATE TABLE IF NOT EXISTS approved (key TEXT PRIMARY KEY, value TEXT);
"""
TO_ASK = "SELECT key, value FROM heard WHERE kind = 'preference' EXCEPT SELECT * FROM approved"


class ConsentMemory:
    def __init__(self, directory: Path, ask: Callable[[str, str], bool | None]) -> None:
        self.ask = ask
        self.db = sqlite3.connect(directory / "memory.db", isolation_level=None)
        self.db.execute("PRAGMA temp_store = MEMORY")
        self.db.executescript(SCHEMA)

    def hear(self, key: str, value: str, kind: str) -> None:
        self.db.execute("REPLACE INTO heard VALUES (?, ?, ?, 1)", (key, value, kind))

    def end_turn(self) -> None:
        self.db.execute("UPDATE heard SET this_turn = 0")

    def end_session(self) -> None:
        for key, value in self.db.execute(TO_ASK).fetchall():
            if self.ask(key, value) is True:
                self.db.execute("REPLACE INTO approved VALUES (?, ?)", (key, value))
        self.db.execute("DELETE FROM heard")

    def withdraw(self, key: str) -> None:
        self.db.execute("DELETE FROM heard WHERE key = ?", (key,))
        self.db.execute("DELETE FROM approved WHERE key = ?", (key,))
        self.db.execute("VACUUM")

    def working(self) -> dict[str, str]:
        return dict(self.db.execute("SELECT key, value FROM heard WHERE this_turn"))

    def session(self) -> dict[str, str]:
        return dict(self.db.execute("SELECT key, value FROM heard"))

    def durable(self) -> dict[str, str]:
        return dict(self.db.execute("SELECT * FROM approved"))

    def close(self) -> None:
        self.db.close()
