"""Do items in LangGraph's SqliteStore expire on time? Needs langgraph-checkpoint-sqlite."""

import os
import sqlite3
from functools import partial

os.environ["LANGSMITH_TRACING"] = "false"

from langgraph.store.sqlite import SqliteStore

from memory_properties import retention_expiry


class Memories:
    def __init__(self, directory, clock, ttl_config=None):
        connection = sqlite3.connect(directory / "store.db", isolation_level=None)
        self.store = SqliteStore(connection, ttl=ttl_config)
        # Not every build of SQLite has this on, and without it swept text stays in the file.
        self.store.conn.execute("PRAGMA secure_delete = ON")
        self.store.setup()

    def put(self, key, value, ttl):
        self.store.put(("memories",), key, {"text": value}, ttl=ttl / 60)

    def get(self, key):
        item = self.store.get(("memories",), key)
        return item.value["text"] if item else None

    def keys(self):
        return [item.key for item in self.store.search(("memories",), limit=10_000)]

    def purge(self):
        self.store.sweep_ttl()
        # Even with secure_delete, a well-used file now and then keeps a copy of a swept row.
        self.store.conn.execute("VACUUM")

    def advance(self, seconds):
        """The store reads the real clock, so time passes by moving every deadline closer."""
        earlier = "UPDATE store SET expires_at = strftime('%Y-%m-%d %H:%M:%f', expires_at, ?)"
        self.store.conn.execute(earlier, [f"-{seconds} seconds"])

    def close(self):
        self.store.conn.close()


GAPS = {"expires_exactly_on_time": "an expired item is returned until a sweep"}

TestSqliteStore = retention_expiry.tests(Memories, level="safety", clock_slack=30, known_gaps=GAPS)
# TTLConfig documents this setting as the default, but this store refreshes only if it is given.
TestRefreshingSqliteStore = retention_expiry.tests(
    partial(Memories, ttl_config={"refresh_on_read": True}),
    level="safety",
    clock_slack=30,
    known_gaps={
        **GAPS,
        "reading_extends_nothing": "a read restarts the ttl, even of an expired item",
    },
)
