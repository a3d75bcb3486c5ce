"""LangGraph's SqliteSaver. One checkpoint id is reused, so that it keeps no history either."""

import os
import sqlite3
from pathlib import Path
from typing import Any

os.environ["LANGSMITH_TRACING"] = "false"

import orjson
from langgraph.checkpoint.base import empty_checkpoint
from langgraph.checkpoint.sqlite import SqliteSaver

THREAD: Any = {"configurable": {"thread_id": "1", "checkpoint_ns": ""}}
SETUP = """
PRAGMA locking_mode=EXCLUSIVE;
PRAGMA synchronous=FULL;
PRAGMA secure_delete=OFF;
PRAGMA cache_size=-32768;
"""


class Checkpointer:
    """It is also the saver's serializer."""

    encode, decode = staticmethod(orjson.dumps), staticmethod(orjson.loads)

    def __init__(self, directory: Path) -> None:
        self.saver = SqliteSaver(sqlite3.connect(directory / "state.db"), serde=self)
        self.saver.conn.executescript(SETUP)
        self.checkpoint = empty_checkpoint()
        self.checkpoint["id"] = "latest"

    def save(self, state: dict[str, Any]) -> None:
        self.saver.put(THREAD, {**self.checkpoint, "channel_values": state}, {}, {})

    def load(self) -> Any:
        checkpoint = self.saver.get(THREAD)
        return checkpoint["channel_values"] if checkpoint else None

    def dumps_typed(self, obj: Any) -> tuple[str, bytes]:
        return "state", self.encode(obj)

    def loads_typed(self, data: tuple[str, bytes]) -> Any:
        return self.decode(data[1])

    def close(self) -> None:
        self.saver.conn.close()
