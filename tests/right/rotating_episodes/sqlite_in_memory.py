"""A table in a SQLite database that has no file."""

import sqlite3


class EpisodeLog:
    def __init__(self, capacity: int = 5) -> None:
        if capacity < 0:
            raise ValueError("negative capacity")
        self.capacity = capacity
        self.db = sqlite3.connect(":memory:", isolation_level=None)
        self.db.execute("CREATE TABLE episodes (id INTEGER PRIMARY KEY, text TEXT)")

    def record(self, question: str) -> None:
        self.db.execute("INSERT INTO episodes (text) VALUES (?)", ("Q: " + question[:60],))
        self.db.execute(
            "DELETE FROM episodes WHERE last_insert_rowid() - id >= ?", (self.capacity,)
        )

    def recent(self, limit: int | None = None) -> list[str]:
        if limit is not None and limit < 0:
            raise ValueError("negative limit")
        rows = self.db.execute("SELECT text FROM episodes ORDER BY id DESC").fetchall()
        return [text for (text,) in reversed(rows[:limit])]

    def close(self) -> None:
        self.db.close()
