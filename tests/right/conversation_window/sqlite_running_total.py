"""SQLite rows with a running total, so that one query finds the oldest turn that fits."""

import json
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any

Message = dict[str, Any]


class Conversation:
    def __init__(self, directory: Path, budget: int, count: Callable[[Message], int]) -> None:
        if budget < 0:
            raise ValueError("budget must not be negative")
        self.budget = budget
        self.count = count
        self.db = sqlite3.connect(directory / "conversation.db", isolation_level=None)
        self.db.executescript("""
            PRAGMA synchronous = OFF;
            CREATE TABLE IF NOT EXISTS messages (
                seq INTEGER PRIMARY KEY, role TEXT, cost INTEGER, spent INTEGER, body TEXT
            );
        """)

    def add(self, message: Message) -> None:
        row = (message["role"], self.count(message), self.total(), json.dumps(message))
        self.db.execute("INSERT INTO messages VALUES (NULL, ?, ?, ?, ?)", row)

    def window(self) -> list[Message]:
        query = """
            SELECT body FROM messages WHERE role = 'system' OR seq >= coalesce(
                (SELECT min(seq) FROM messages WHERE role = 'user' AND spent >= ? + (
                    SELECT coalesce(sum(cost), 0) FROM messages WHERE role = 'system'
                )),
                (SELECT max(seq) FROM messages WHERE role = 'user')
            ) ORDER BY seq
        """
        excess = max(0, self.total() - self.budget)
        return [json.loads(body) for (body,) in self.db.execute(query, (excess,))]

    def total(self) -> int:
        query = "SELECT spent + cost FROM messages ORDER BY seq DESC LIMIT 1"
        row = self.db.execute(query).fetchone()
        return int(row[0]) if row else 0

    def close(self) -> None:
        self.db.close()
