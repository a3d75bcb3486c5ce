"""State and artifacts as rows of one SQLite database, which gives freed pages back."""

import json
import sqlite3


class Workspace:
    def __init__(self, directory):
        self.db = sqlite3.connect(directory / "workspace.db")
        self.db.executescript("""
            PRAGMA synchronous=FULL;
            PRAGMA auto_vacuum=FULL;
            PRAGMA journal_mode=WAL;
            CREATE TABLE IF NOT EXISTS states (body TEXT);
            CREATE TABLE IF NOT EXISTS artifacts (name BLOB PRIMARY KEY, content BLOB);
        """)

    def save(self, state, attach=None):
        with self.db:
            row = self.db.execute("INSERT INTO states VALUES (?)", [json.dumps(state)]).lastrowid
            self.db.execute("DELETE FROM states WHERE rowid < ?", [row])
            for name, content in (attach or {}).items():
                self.db.execute("DELETE FROM artifacts WHERE name = ?", [name.encode()])
                if content is not None:
                    self.db.execute("INSERT INTO artifacts VALUES (?, ?)", [name.encode(), content])

    def load(self):
        rows = self.db.execute("SELECT body FROM states").fetchall()
        return json.loads(rows[0][0]) if rows else None

    def names(self):
        return [name.decode() for (name,) in self.db.execute("SELECT name FROM artifacts")]

    def read(self, name):
        query = "SELECT content FROM artifacts WHERE name = ?"
        if rows := self.db.execute(query, [name.encode()]).fetchall():
            return rows[0][0]
        raise KeyError(name)

    def close(self):
        self.db.close()
