"""Do the checkpoints of LangGraph's SqliteSaver survive a crash?

Needs langgraph-checkpoint-sqlite, and strace on Linux to see what SQLite writes.
"""

import os
import sqlite3

os.environ["LANGSMITH_TRACING"] = "false"

from langgraph.checkpoint.base import empty_checkpoint
from langgraph.checkpoint.sqlite import SqliteSaver

from memory_properties import atomic_checkpoints

THREAD = {"configurable": {"thread_id": "1", "checkpoint_ns": ""}}


class Checkpoints:
    def __init__(self, directory):
        self.saver = SqliteSaver(sqlite3.connect(directory / "checkpoints.db"))

    def save(self, state):
        self.saver.put(THREAD, {**empty_checkpoint(), "channel_values": state}, {}, {})

    def load(self):
        checkpoint = self.saver.get(THREAD)
        return checkpoint["channel_values"] if checkpoint else None

    def close(self):
        self.saver.conn.close()


TestSqliteSaver = atomic_checkpoints.tests(
    Checkpoints,
    level="safety",
    known_gaps={
        "failed_writes_are_never_acknowledged": "a failed first put can leave it out of WAL mode"
    },
)
