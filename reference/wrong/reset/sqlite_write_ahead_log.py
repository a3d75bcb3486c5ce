"""Deletes securely, but the old pages stay in SQLite's write-ahead log until close()."""

import sqlite3
from pathlib import Path

from memory_reference import reset as reference

CAUGHT_BY = "reset_erases_the_files"


class SessionMemory(reference.SessionMemory):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._audit = sqlite3.connect(directory / "audit.db", isolation_level=None)
        self._audit.execute("PRAGMA synchronous = OFF")
        self._audit.execute("PRAGMA journal_mode = WAL")
        self._audit.execute("PRAGMA secure_delete = ON")
        self._audit.execute("CREATE TABLE IF NOT EXISTS texts (text)")

    def record(self, text: str) -> None:
        super().record(text)
        self._audit.execute("INSERT INTO texts VALUES (?)", (text,))

    def reset(self) -> None:
        super().reset()
        self._audit.execute("DELETE FROM texts")

    def close(self) -> None:
        self._audit.close()
