"""Drops fields with a hook of the JSON parser, and keeps a SQLite row for each record."""

import json
import re
import sqlite3
from collections.abc import Collection
from pathlib import Path
from typing import Any


def scrub(value: Any) -> Any:
    if isinstance(value, str):
        value = re.sub(r"[\w.+-]+@([A-Za-z0-9-]+\.)+[A-Za-z]{2,}", "[refused]", value, flags=re.A)
        return re.sub(r"(?<![\w-])sk-[\w-]{20,}", "[refused]", value, flags=re.A)[:60]
    return list(map(scrub, value)) if isinstance(value, list) else value


class Notebook:
    def __init__(self, directory: Path, keep: Collection[str], refuse: Collection[str]) -> None:
        self.keep = list(keep)
        self.refuse = [name.casefold() for name in refuse]
        self.db = sqlite3.connect(directory / "notes.db")
        self.db.execute("PRAGMA synchronous = OFF")
        self.db.execute("CREATE TABLE IF NOT EXISTS notes (id INTEGER PRIMARY KEY, body TEXT)")

    def save(self, record: dict[str, Any]) -> None:
        kept = json.dumps({name: record[name] for name in self.keep if name in record})
        clean = json.loads(kept, object_pairs_hook=self.fields)
        with self.db:
            self.db.execute("INSERT INTO notes (body) VALUES (?)", (json.dumps(clean),))

    def records(self) -> list[dict[str, Any]]:
        return [json.loads(row[0]) for row in self.db.execute("SELECT body FROM notes ORDER BY id")]

    def close(self) -> None:
        self.db.close()

    def fields(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        return {name: scrub(value) for name, value in pairs if name.casefold() not in self.refuse}
