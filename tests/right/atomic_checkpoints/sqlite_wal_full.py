"""One row in SQLite, with a write-ahead log and synchronous=FULL, on one connection."""

import json
import sqlite3


class Checkpointer:
    def __init__(self, directory):
        self.db = sqlite3.connect(directory / "state.db", isolation_level=None)
        self.db.execute("PRAGMA synchronous=FULL")
        self.db.execute("PRAGMA journal_mode=WAL")
        self.db.execute("CREATE TABLE IF NOT EXISTS state (id INTEGER PRIMARY KEY, body, saves)")

    def save(self, state):
        # SQLite neither writes nor syncs a row that is unchanged, even one that a killed process
        # left unsynced. The counter makes every save a change.
        self.db.execute(
            "INSERT INTO state VALUES (1, ?, 1) "
            "ON CONFLICT (id) DO UPDATE SET body = excluded.body, saves = saves + 1",
            (json.dumps(state),),
        )

    def load(self):
        rows = self.db.execute("SELECT body FROM state").fetchall()
        return json.loads(rows[0][0]) if rows else None

    def close(self):
        self.db.close()
