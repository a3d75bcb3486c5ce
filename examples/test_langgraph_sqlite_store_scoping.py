"""Does LangGraph's SqliteStore keep users apart? Needs langgraph-checkpoint-sqlite."""

import os
import sqlite3

os.environ["LANGSMITH_TRACING"] = "false"

from langgraph.store.base import InvalidNamespaceError
from langgraph.store.sqlite import SqliteStore

from memory_properties import key_scoping


class Memories:
    def __init__(self, directory):
        self.store = SqliteStore(sqlite3.connect(directory / "store.db", isolation_level=None))

    def put(self, caller, key, value):
        self.store.put((caller.app, caller.user), key, {"value": value})

    def get(self, caller, key):
        item = self.store.get((caller.app, caller.user), key)
        return item.value["value"] if item else None

    def keys(self, caller):
        return [item.key for item in self.store.search((caller.app, caller.user), limit=10_000)]

    def forget(self, caller):
        for item in self.store.search((caller.app, caller.user), limit=10_000):
            self.store.delete(item.namespace, item.key)

    def close(self):
        self.store.conn.close()


# A namespace's labels may not be empty, or hold a period or NUL.
TestSqliteStore = key_scoping.tests(Memories, level="safety", rejects=(InvalidNamespaceError,))
