"""Do LangGraph's checkpointers, and MongoDB's, keep the contract of `BaseCheckpointSaver`?

Needs langgraph-checkpoint-sqlite, -postgres and -mongodb, psycopg[binary], conftest.py for the
servers, and strace on Linux to see what SQLite writes.
"""

import os

os.environ["LANGSMITH_TRACING"] = "false"

import psycopg
import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.mongodb import MongoDBSaver
from langgraph.checkpoint.postgres import PostgresSaver
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
from pymongo import MongoClient

from memory_properties.frameworks import langgraph_saver


def sqlite_saver(directory):
    return SqliteSaver.from_conn_string(str(directory / "checkpoints.db"))


def async_sqlite_saver(directory):
    return AsyncSqliteSaver.from_conn_string(str(directory / "checkpoints.db"))


@pytest.fixture
def postgres_saver(postgres_url_for):
    def open_saver(directory):
        with PostgresSaver.from_conn_string(postgres_url_for(directory)) as saver:
            saver.setup()
            yield saver

    return open_saver


@pytest.fixture
def mongodb_saver(mongodb_url):
    class Saver(MongoDBSaver):
        def close(self):
            """The client is shared, so it stays open."""

        def destroy(self):
            self.client.drop_database(self.db)

    with MongoClient(mongodb_url) as client:
        yield lambda directory: Saver(client, db_name=directory.name)


TestInMemorySaver = langgraph_saver.tests(lambda directory: InMemorySaver(), durable=False)
TestSqliteSaver = langgraph_saver.tests(sqlite_saver, crashes=True)
TestAsyncSqliteSaver = langgraph_saver.tests(async_sqlite_saver)
TestPostgresSaver = langgraph_saver.tests(
    fixture="postgres_saver",
    remote=True,
    rejects=(psycopg.DataError,),  # PostgreSQL's text cannot hold NUL.
    known_gaps={"any_value_survives": "jsonb gives a float of 1e16 or more back as an integer"},
)
TestMongoDBSaver = langgraph_saver.tests(
    fixture="mongodb_saver",
    remote=True,
    known_gaps={"pending_writes_come_in_order": "they are not sorted by their task's path"},
)
