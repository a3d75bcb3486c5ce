"""Lets a foreign key do the refusing, in a SQLite database that has no file."""

import json
import sqlite3
from collections.abc import Collection, Mapping

SCHEMA = """
PRAGMA foreign_keys = ON;
CREATE TABLE allowed (name, value, PRIMARY KEY (name, value));
CREATE TABLE chosen (name PRIMARY KEY, value, FOREIGN KEY (name, value) REFERENCES allowed);
"""


class Preferences:
    def __init__(self, allowed: Mapping[str, Collection[str | bool]]) -> None:
        self.db = sqlite3.connect(":memory:", isolation_level=None)
        self.db.executescript(SCHEMA)
        pairs = [(name, json.dumps(value)) for name in allowed for value in allowed[name]]
        self.db.executemany("REPLACE INTO allowed VALUES (?, ?)", pairs)

    def set(self, name: str, value: str | bool) -> None:
        try:
            self.db.execute("REPLACE INTO chosen VALUES (?, ?)", (name, json.dumps(value)))
        except sqlite3.IntegrityError as error:
            raise ValueError("not allowed") from error

    def get(self, name: str) -> str | bool | None:
        return self.snapshot().get(name)

    def snapshot(self) -> dict[str, str | bool]:
        return {name: json.loads(text) for name, text in self.db.execute("SELECT * FROM chosen")}

    def close(self) -> None:
        self.db.close()
