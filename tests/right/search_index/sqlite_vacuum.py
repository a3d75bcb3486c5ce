"""One SQLite table with no journal on disk, vacuumed after each erasure."""

import json
import sqlite3
import struct
import uuid
from collections.abc import Callable
from pathlib import Path

Tags = dict[str, str | int | bool]


def matches(tags: Tags, where: Tags | None) -> bool:
    return all(
        type(tags.get(name)) is type(value) and tags[name] == value
        for name, value in (where or {}).items()
    )


def dot(left: list[float], right: list[float]) -> float:
    return sum(a * b for a, b in zip(left, right, strict=True))


class SearchableMemory:
    def __init__(self, directory: Path, embed: Callable[[str], list[float]]) -> None:
        self.embed = embed
        self.db = sqlite3.connect(directory / "memories.db", isolation_level=None)
        self.db.executescript("""
            PRAGMA secure_delete = ON;
            PRAGMA journal_mode = MEMORY;
            PRAGMA temp_store = MEMORY;
            PRAGMA synchronous = OFF;
            CREATE TABLE IF NOT EXISTS memories (
                id TEXT PRIMARY KEY, owner TEXT, tags TEXT, text TEXT, vector BLOB
            );
        """)

    def add(self, owner: str, text: str, tags: Tags) -> str:
        id = uuid.uuid4().hex
        fields = [json.dumps(it) for it in (id, owner, tags, text)]
        vector = struct.pack("<16f", *self.embed(text))
        self.db.execute("INSERT INTO memories VALUES (?, ?, ?, ?, ?)", (*fields, vector))
        return id

    def update(self, id: str, text: str) -> None:
        row = (json.dumps(text), struct.pack("<16f", *self.embed(text)), json.dumps(id))
        if not self.erase("UPDATE memories SET text = ?, vector = ? WHERE id = ?", *row):
            raise KeyError(id)

    def delete(self, id: str) -> None:
        self.erase("DELETE FROM memories WHERE id = ?", json.dumps(id))

    def forget(self, owner: str) -> None:
        self.erase("DELETE FROM memories WHERE owner = ?", json.dumps(owner))

    def search(
        self, owner: str, query: str, limit: int, where: Tags | None = None
    ) -> list[tuple[str, str]]:
        if limit < 0:
            raise ValueError("limit must not be negative")
        wanted = self.embed(query)
        rows = self.db.execute("SELECT * FROM memories WHERE owner = ?", (json.dumps(owner),))
        found = sorted(
            (-dot(wanted, list(struct.unpack("<16f", vector))), id, text)
            for id, _, tags, text, vector in rows
            if matches(json.loads(tags), where)
        )
        return [(json.loads(id), json.loads(text)) for _, id, text in found[:limit]]

    def erase(self, statement: str, *values: str | bytes) -> bool:
        changed = self.db.execute(statement, values).rowcount > 0
        if changed:
            self.db.execute("VACUUM")  # Rows that moved between pages can leave copies behind.
        return changed

    def close(self) -> None:
        self.db.close()
