"""Does LangGraph's PostgresStore keep users apart?

Needs langgraph-checkpoint-postgres, psycopg[binary], and conftest.py for the server.
"""

import os
from functools import partial

os.environ["LANGSMITH_TRACING"] = "false"

import psycopg
import pytest
from langgraph.store.base import InvalidNamespaceError
from langgraph.store.postgres import PostgresStore

from memory_properties import key_scoping


class Memories:
    def __init__(self, connection, directory):
        self.store = PostgresStore(connection)
        # All examples share one table, and each has a directory name of its own.
        self.namespace = lambda caller: (directory.name, caller.app, caller.user)

    def put(self, caller, key, value):
        self.store.put(self.namespace(caller), key, {"value": value})

    def get(self, caller, key):
        item = self.store.get(self.namespace(caller), key)
        return item.value["value"] if item else None

    def keys(self, caller):
        return [item.key for item in self.store.search(self.namespace(caller), limit=10_000)]

    def forget(self, caller):
        for item in self.store.search(self.namespace(caller), limit=10_000):
            self.store.delete(item.namespace, item.key)


@pytest.fixture
def memories(postgres_url):
    with PostgresStore.from_conn_string(postgres_url) as store:
        store.setup()
        yield partial(Memories, store.conn)
        store.conn.execute("TRUNCATE store")


TestPostgresStore = key_scoping.tests(
    fixture="memories",
    level="safety",
    remote=True,
    rejects=(InvalidNamespaceError, psycopg.DataError),  # PostgreSQL's text cannot hold NUL.
    known_gaps={"any_json_survives": "jsonb gives a float of 1e16 or more back as an integer"},
)
