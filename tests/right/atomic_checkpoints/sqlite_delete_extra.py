"""SQLite with a rollback journal and synchronous=EXTRA, on a new connection for each call."""

import contextlib
import json
import sqlite3


class Checkpointer:
    def __init__(self, directory):
        self.path = directory / "checkpoints.sqlite"

    @contextlib.contextmanager
    def transaction(self):
        with contextlib.closing(sqlite3.connect(self.path)) as db, db:
            db.execute("PRAGMA synchronous=EXTRA")
            db.execute("CREATE TABLE IF NOT EXISTS checkpoints (body TEXT)")
            yield db

    def save(self, state):
        with self.transaction() as db:
            row = db.execute("INSERT INTO checkpoints VALUES (?)", [json.dumps(state)]).lastrowid
            db.execute("DELETE FROM checkpoints WHERE rowid < ?", [row])

    def load(self):
        with self.transaction() as db:
            (body,) = db.execute("SELECT body FROM checkpoints").fetchone() or ["null"]
        return json.loads(body)
