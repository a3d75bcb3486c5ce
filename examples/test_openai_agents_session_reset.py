"""Does clearing the OpenAI Agents SDK's SQLiteSession leave nothing? Needs openai-agents.

A session holds no named values, so `set` and `get` are left out.
"""

import os

os.environ["OPENAI_AGENTS_DISABLE_TRACING"] = "1"

from agents import SQLiteSession

from memory_properties import reset


class Conversation:
    def __init__(self, directory):
        self.session = SQLiteSession("conversation", directory / "session.db")

    async def record(self, text):
        await self.session.add_items([{"role": "user", "content": text}])

    async def recent(self):
        return [item["content"] for item in await self.session.get_items(limit=5)]

    async def reset(self):
        await self.session.clear_session()

    def close(self):
        self.session.close()


TestSQLiteSession = reset.tests(
    Conversation,
    known_gaps={"reset_erases_the_files": "cleared text stays in the -wal file until close()"},
)
TestClosedSQLiteSession = reset.tests(Conversation, erasure="closed")
