"""Do the OpenAI Agents SDK's sessions, and a third party's, keep the contract of `Session`?

Needs openai-agents[sqlalchemy,redis], openai-agents-session, psycopg[binary], and conftest.py for
the servers.
"""

import os

os.environ["OPENAI_AGENTS_DISABLE_TRACING"] = "1"

import openai_agents_session
import pytest
import redis.asyncio
from agents import SQLiteSession
from agents.extensions.memory import RedisSession, SQLAlchemySession
from sqlalchemy.exc import DataError
from sqlalchemy.ext.asyncio import create_async_engine

from memory_properties.frameworks import openai_session


def sqlite_session(directory, session_id):
    return SQLiteSession(session_id, directory / "sessions.db")


@pytest.fixture
def postgres_session(postgres_url, postgres_schema):
    async def open_session(directory, session_id):
        settings = {"server_settings": {"search_path": postgres_schema(directory)}}
        url = postgres_url.replace("postgresql:", "postgresql+asyncpg:")
        engine = create_async_engine(url, connect_args=settings)
        yield SQLAlchemySession(session_id, engine=engine, create_tables=True)
        await engine.dispose()

    return open_session


@pytest.fixture
def redis_session(redis_url):
    return lambda directory, session_id: RedisSession.from_url(
        session_id, url=redis_url, key_prefix=directory.name
    )


@pytest.fixture
def third_party_session(redis_url):
    async def open_session(directory, session_id):
        async with redis.asyncio.from_url(redis_url) as client:
            yield openai_agents_session.RedisSession(session_id, client, key_prefix=directory.name)

    return open_session


TestInMemorySession = openai_session.tests(lambda _, id: SQLiteSession(id), durable=False)
TestSQLiteSession = openai_session.tests(
    sqlite_session,
    erasure="open",
    known_gaps={"deleted_text_is_erased": "cleared text stays in the -wal file until close()"},
)
TestSQLAlchemySession = openai_session.tests(
    fixture="postgres_session",
    remote=True,
    rejects=(DataError,),  # PostgreSQL's text cannot hold NUL.
)
TestRedisSession = openai_session.tests(fixture="redis_session", remote=True)
TestThirdPartyRedisSession = openai_session.tests(
    fixture="third_party_session",
    remote=True,
    known_gaps={"a_limit_gives_the_latest": "a limit of zero gives every item"},
)
