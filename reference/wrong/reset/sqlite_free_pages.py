"""Trusts DELETE, which only marks SQLite's pages as free."""

import sqlite3
from pathlib import Path

from memory_reference import reset as reference

CAUGHT_BY = "reset_erases_the_files"


class SessionMemory(reference.SessionMemory):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._index = sqlite3.connect(directory / "search.db", isolation_level=None)
        # Off is SQLite's own default, which some builds change.
        self._index.executescript(
            "PRAGMA secure_delete = OFF; PRAGMA synchronous = OFF;"
            "CREATE TABLE IF NOT EXISTS search (name, value)"
        )

    def set(self, name: str, value: str) -> None:
        super().set(name, value)
        self._index.execute("INSERT INTO search VALUES (?, ?)", (name, value))

    def reset(self) -> None:
        super().reset()
        self._index.execute("DELETE FROM search")

    def close(self) -> None:
        self._index.close()
