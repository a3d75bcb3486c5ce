"""One row a call in SQLite, with a write-ahead log and synchronous=FULL."""

import contextlib
import json
import sqlite3


def canonical(args):
    plain = json.loads(json.dumps(args), parse_float=lambda text: float(text) or 0.0)
    return json.dumps(plain, sort_keys=True)


class CallJournal:
    def __init__(self, directory):
        self.db = sqlite3.connect(directory / "calls.db", isolation_level=None)
        self.db.execute("PRAGMA synchronous=FULL")
        self.db.execute("PRAGMA journal_mode=WAL")
        self.db.execute("CREATE TABLE IF NOT EXISTS calls (id BLOB PRIMARY KEY, args, result)")
        # A real commit syncs the log, and with it whatever a killed process left there.
        (openings,) = self.db.execute("PRAGMA user_version").fetchone()
        self.db.execute(f"PRAGMA user_version={openings + 1}")

    def call(self, call_id, args, execute, lookup=None):
        key, wanted = call_id.encode(), canonical(args)
        rows = self.db.execute("SELECT args, result FROM calls WHERE id = ?", [key]).fetchall()
        if not rows:
            self.db.execute("INSERT INTO calls VALUES (?, ?, NULL)", [key, wanted])
            return self.finish(key, execute(call_id, args))
        [(recorded, result)] = rows
        if recorded != wanted:
            raise ValueError("the id belongs to another call")
        if result is not None:
            return json.loads(result)
        if lookup is None:
            raise RuntimeError("the outcome is unknown")
        with contextlib.suppress(KeyError):
            return self.finish(key, lookup(call_id))
        return self.finish(key, execute(call_id, args))

    def finish(self, key, result):
        self.db.execute("UPDATE calls SET result = ? WHERE id = ?", [json.dumps(result), key])
        return result

    def close(self):
        self.db.close()
