import resource
import sqlite3
import tempfile
from contextlib import suppress

from langgraph.checkpoint.base import empty_checkpoint
from langgraph.checkpoint.sqlite import SqliteSaver

thread = {"configurable": {"thread_id": "1", "checkpoint_ns": ""}}
with tempfile.TemporaryDirectory() as folder, SqliteSaver.from_conn_string(f"{folder}/db") as saver:
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (600, usual[1]))  # The disk is full for a moment.
    with suppress(sqlite3.OperationalError):
        saver.put(thread, empty_checkpoint(), {}, {})
    resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    saver.put(thread, empty_checkpoint(), {}, {})
    assert saver.conn.execute("PRAGMA journal_mode").fetchone() == ("delete",)
