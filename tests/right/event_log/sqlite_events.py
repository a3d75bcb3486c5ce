"""Checksummed rows in SQLite, with the snapshot committed in the same transaction as its event."""

import copy
import functools
import json
import sqlite3
import zlib


class EventLog:
    def __init__(self, directory, apply, snapshot_every):
        self.apply, self.every = apply, snapshot_every
        self.db = sqlite3.connect(directory / "log.db")
        self.db.executescript("""
            PRAGMA synchronous=FULL;
            PRAGMA journal_mode=WAL;
            CREATE TABLE IF NOT EXISTS events (n INTEGER PRIMARY KEY, body BLOB, crc, snapshot);
        """)
        self.count, snapshot = self.db.execute(
            "SELECT max(n), snapshot FROM events WHERE snapshot NOT NULL"
        ).fetchone()
        tail = self.after(self.count or 0)
        self.count = (self.count or 0) + len(tail)
        self.current = functools.reduce(apply, tail, json.loads(snapshot or "{}"))

    def after(self, number):
        rows = self.db.execute(
            "SELECT body, crc FROM events WHERE n > ? ORDER BY n", [number]
        ).fetchall()
        if any(zlib.crc32(body) != crc for body, crc in rows):
            raise sqlite3.DatabaseError("an event is damaged")
        return [json.loads(body) for body, _ in rows]

    def append(self, event):
        body, number = json.dumps(event).encode(), self.count + 1
        following = self.apply(self.current, json.loads(body))
        snapshot = None if number % self.every else json.dumps(following)
        with self.db:
            self.db.execute(
                "INSERT INTO events VALUES (?, ?, ?, ?)", [number, body, zlib.crc32(body), snapshot]
            )
        self.current, self.count = following, number

    def state(self):
        return copy.deepcopy(self.current)

    def events(self):
        return self.after(0)

    def close(self):
        self.db.close()
