"""Do Google ADK's session services keep the contract of `BaseSessionService`?

Needs google-adk, sqlalchemy[asyncio], asyncpg, psycopg[binary], and conftest.py for the server.
"""

import os
import sqlite3

os.environ["OTEL_SDK_DISABLED"] = "true"

import pytest
from google.adk.sessions import DatabaseSessionService, InMemorySessionService
from google.adk.sessions.sqlite_session_service import SqliteSessionService
from sqlalchemy.exc import DataError

from memory_properties.frameworks import adk_session


@pytest.fixture
def postgres_service(postgres_url, postgres_schema):
    url = postgres_url.replace("postgresql:", "postgresql+asyncpg:")
    return lambda directory: DatabaseSessionService(
        url, connect_args={"server_settings": {"search_path": postgres_schema(directory)}}
    )


CUT_AT_NUL = {"any_value_survives": "a string is cut at NUL when state is merged"}

TestInMemoryService = adk_session.tests(lambda directory: InMemorySessionService(), durable=False)
TestSqliteService = adk_session.tests(
    lambda directory: SqliteSessionService(str(directory / "sessions.db")),
    known_gaps=CUT_AT_NUL if sqlite3.sqlite_version_info < (3, 45) else {},
)
TestDatabaseService = adk_session.tests(
    fixture="postgres_service",
    remote=True,
    rejects=(DataError,),  # PostgreSQL's text cannot hold NUL.
)
