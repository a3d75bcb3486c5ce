import sqlite3
import subprocess
import sys
from tempfile import TemporaryDirectory

from langgraph.store.sqlite import SqliteStore

# It dies once the third migration has added its column, and before that is recorded.
FIRST_START = """
import os, sys
from langgraph.store.sqlite import SqliteStore
with SqliteStore.from_conn_string(sys.argv[1]) as store:
    store.conn.set_trace_callback(lambda sql: sql.endswith("VALUES (2)") and os._exit(9))
    store.setup()
"""

with TemporaryDirectory() as folder:
    assert subprocess.call([sys.executable, "-c", FIRST_START, f"{folder}/db"]) == 9
    with SqliteStore.from_conn_string(f"{folder}/db") as store:
        try:
            store.setup()
        except sqlite3.OperationalError as error:
            assert str(error) == "duplicate column name: expires_at"
        else:
            raise AssertionError("it opened")
