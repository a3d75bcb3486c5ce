"""Do items in LangGraph's PostgresStore expire on time, by default and when told to?

Needs langgraph-checkpoint-postgres, psycopg[binary], and conftest.py for the server.
"""

import os
from functools import partial

os.environ["LANGSMITH_TRACING"] = "false"

import psycopg
import pytest
from langgraph.store.postgres import PostgresStore

from memory_properties import retention_expiry


class Memories:
    def __init__(self, connection, directory, clock, ttl_config=None):
        self.store = PostgresStore(connection, ttl=ttl_config)
        self.namespace = (directory.name,)

    def put(self, key, value, ttl):
        self.store.put(self.namespace, key, {"text": value}, ttl=ttl / 60)

    def get(self, key):
        item = self.store.get(self.namespace, key)
        return item.value["text"] if item else None

    def keys(self):
        return [item.key for item in self.store.search(self.namespace, limit=10_000)]

    def purge(self):
        self.store.sweep_ttl()

    def advance(self, seconds):
        """The clock is the server's, so time passes by moving every deadline closer."""
        earlier = "UPDATE store SET expires_at = expires_at - %s::interval WHERE prefix = %s"
        self.store.conn.execute(earlier, [f"{seconds} seconds", *self.namespace])

    def raw_bytes(self):
        """The rows, expired or not. Dead rows and the write-ahead log are out of sight."""
        rows = self.store.conn.execute("SELECT * FROM store WHERE prefix = %s", self.namespace)
        return repr(rows.fetchall()).encode()


@pytest.fixture
def by_default(postgres_url):
    with PostgresStore.from_conn_string(postgres_url) as store:
        store.setup()
        yield partial(Memories, store.conn)
        store.conn.execute("TRUNCATE store")


@pytest.fixture
def strict(by_default):
    return partial(by_default, ttl_config={"omit_expired": True, "refresh_on_read": False})


# By default a read restarts the ttl, rounded to whole minutes, so the slack is a minute.
OPTIONS = {"level": "safety", "remote": True, "clock_slack": 60, "rejects": (psycopg.DataError,)}

TestPostgresStore = retention_expiry.tests(
    fixture="by_default",
    known_gaps={
        "expires_exactly_on_time": "an expired item is returned until a sweep",
        "reading_extends_nothing": "a read restarts the ttl, even of an expired item",
    },
    **OPTIONS,
)
TestStrictPostgresStore = retention_expiry.tests(fixture="strict", **OPTIONS)
