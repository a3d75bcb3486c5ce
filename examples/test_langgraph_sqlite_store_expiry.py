"""Do items in LangGraph's SqliteStore expire on time? Needs langgraph-checkpoint-sqlite."""

import os
import sqlite3

os.environ["LANGSMITH_TRACING"] = "false"

from langgraph.store.sqlite import SqliteStore

from memory_properties import retention_expiry


class Memories:
    def __init__(self, directory, clock):
        self.store = SqliteStore(sqlite3.connect(directory / "store.db", isolation_level=None))
        # Not every build of SQLite has this on, and without it swept text stays in the file.
        self.store.conn.execute("PRAGMA secure_delete = ON")
        self.store.setup()

    def put(self, key, value, ttl):
        self.store.put(("memories",), key, {"text": value}, ttl=ttl / 60)

    def get(self, key):
        item = self.store.get(("memories",), key)
        return item.value["text"] if item else None

    def keys(self):
        return [item.key for item in self.store.search(("memories",), limit=1000)]

    def purge(self):
        self.store.sweep_ttl()

    def advance(self, seconds):
        """The store reads the real clock, so time passes by moving every deadline closer."""
        earlier = "UPDATE store SET expires_at = strftime('%Y-%m-%d %H:%M:%f', expires_at, ?)"
        self.store.conn.execute(earlier, [f"-{seconds} seconds"])

    def close(self):
        self.store.conn.close()


TestSqliteStore = retention_expiry.tests(
    Memories,
    clock_slack=30,
    known_gaps={
        "expires_exactly_on_time": "an expired item is returned until a sweep",
        "refuses_a_bad_ttl": "an infinite ttl raises OverflowError, and zero or less is accepted",
    },
)
