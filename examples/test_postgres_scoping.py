"""Does a plain PostgreSQL table keep users apart? Needs psycopg[binary,pool], and conftest.py."""

from functools import partial

import psycopg
import pytest
from psycopg.types.json import Jsonb
from psycopg_pool import ConnectionPool

from memory_properties import key_scoping

TABLE = """CREATE TABLE IF NOT EXISTS memories (
    tenant text, app text, usr text, key text, value jsonb,
    PRIMARY KEY (tenant, app, usr, key))"""
UPSERT = """INSERT INTO memories VALUES (%s, %s, %s, %s, %s)
    ON CONFLICT (tenant, app, usr, key) DO UPDATE SET value = excluded.value"""
OWNED = "FROM memories WHERE tenant = %s AND app = %s AND usr = %s"


class Memories:
    def __init__(self, pool, directory):
        self.pool, self.tenant = pool, directory.name

    def run(self, query, caller, *more):
        with self.pool.connection() as connection:
            cursor = connection.execute(query, [self.tenant, caller.app, caller.user, *more])
            return [row[0] for row in cursor] if cursor.description else []

    def put(self, caller, key, value):
        self.run(UPSERT, caller, key, Jsonb(value))

    def get(self, caller, key):
        return next(iter(self.run(f"SELECT value {OWNED} AND key = %s", caller, key)), None)

    def keys(self, caller):
        return self.run(f"SELECT key {OWNED}", caller)

    def forget(self, caller):
        self.run(f"DELETE {OWNED}", caller)


@pytest.fixture(scope="module")
def memories(postgres_url):
    with ConnectionPool(postgres_url, min_size=1, timeout=10, kwargs={"autocommit": True}) as pool:
        with pool.connection() as connection:
            connection.execute(TABLE)
        yield partial(Memories, pool)


TestPostgres = key_scoping.tests(
    fixture="memories",
    level="safety",
    remote=True,
    rejects=(psycopg.DataError,),  # PostgreSQL's text cannot hold NUL.
    known_gaps={"any_json_survives": "jsonb gives a float of 1e16 or more back as an integer"},
)
