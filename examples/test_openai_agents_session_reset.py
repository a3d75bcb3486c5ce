"""Does clearing the OpenAI Agents SDK's SQLiteSession leave nothing? Needs openai-agents.

A session holds no named values, so `set` and `get` are left out.
"""

import os
import sqlite3
from contextlib import closing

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
    level="safety",
    known_gaps={"reset_erases_the_files": "cleared text stays in the -wal file until close()"},
)

# Whether it is gone after close() depends on how your SQLite was built.
with closing(sqlite3.connect(":memory:")) as database:
    (zeroes_deleted_text,) = database.execute("PRAGMA secure_delete").fetchone()
GAPS = {} if zeroes_deleted_text else {"reset_erases_the_files": "secure_delete is off"}

TestClosedSQLiteSession = reset.tests(
    Conversation, level="safety", erasure="closed", known_gaps=GAPS
)
