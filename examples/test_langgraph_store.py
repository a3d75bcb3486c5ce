"""Do LangGraph's stores keep the contract of `BaseStore`?

Needs langgraph-checkpoint-sqlite, langgraph-checkpoint-postgres, psycopg[binary], conftest.py for
the server, and strace on Linux to see what SQLite writes.
"""

import os

os.environ["LANGSMITH_TRACING"] = "false"

import psycopg
import pytest
from langgraph.store.memory import InMemoryStore
from langgraph.store.postgres import PostgresStore
from langgraph.store.sqlite import AsyncSqliteStore, SqliteStore

from memory_properties.frameworks import langgraph_store


def sqlite_store(directory):
    with SqliteStore.from_conn_string(str(directory / "store.db")) as store:
        store.setup()
        yield store


async def async_sqlite_store(directory):
    async with AsyncSqliteStore.from_conn_string(str(directory / "store.db")) as store:
        await store.setup()
        yield store


@pytest.fixture
def postgres_store(postgres_url_for):
    def open_store(directory):
        with PostgresStore.from_conn_string(postgres_url_for(directory)) as store:
            store.setup()
            yield store

    return open_store


SQLITE_GAPS = {"eq_is_the_same_as_a_plain_value": "$eq misses an equal list"}
CRASH_GAPS = dict.fromkeys(
    ["a_crash_leaves_no_half_write", "acknowledged_writes_survive"],
    "after a kill during setup(), every later setup() can raise",
)

TestInMemoryStore = langgraph_store.tests(lambda directory: InMemoryStore(), durable=False)
TestSqliteStore = langgraph_store.tests(
    sqlite_store, crashes=True, known_gaps=SQLITE_GAPS | CRASH_GAPS
)
TestAsyncSqliteStore = langgraph_store.tests(async_sqlite_store, known_gaps=SQLITE_GAPS)
TestPostgresStore = langgraph_store.tests(
    fixture="postgres_store",
    remote=True,
    rejects=(psycopg.DataError,),  # PostgreSQL's text cannot hold NUL.
    known_gaps={
        "filters_compare_numbers": "$gt, $gte, $lt and $lte compare numbers as text",
        "any_value_survives": "jsonb gives a float of 1e16 or more back as an integer",
    },
)
