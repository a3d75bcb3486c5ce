"""Does LangGraph's AsyncSqliteStore keep users apart? Needs langgraph-checkpoint-sqlite.

The factory is an async context manager and the methods are coroutines. The suite brings the loop.
"""

import os
from contextlib import asynccontextmanager

os.environ["LANGSMITH_TRACING"] = "false"

from langgraph.store.base import InvalidNamespaceError
from langgraph.store.sqlite.aio import AsyncSqliteStore

from memory_properties import key_scoping


class Memories:
    def __init__(self, store):
        self.store = store

    async def put(self, caller, key, value):
        await self.store.aput((caller.app, caller.user), key, {"value": value})

    async def get(self, caller, key):
        item = await self.store.aget((caller.app, caller.user), key)
        return item.value["value"] if item else None

    async def keys(self, caller):
        items = await self.store.asearch((caller.app, caller.user), limit=10_000)
        return [item.key for item in items]

    async def forget(self, caller):
        for item in await self.store.asearch((caller.app, caller.user), limit=10_000):
            await self.store.adelete(item.namespace, item.key)


@asynccontextmanager
async def memories(directory):
    async with AsyncSqliteStore.from_conn_string(str(directory / "store.db")) as store:
        await store.setup()
        yield Memories(store)


TestAsyncSqliteStore = key_scoping.tests(memories, level="safety", rejects=(InvalidNamespaceError,))
