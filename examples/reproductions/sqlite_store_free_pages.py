from pathlib import Path
from tempfile import TemporaryDirectory

from langgraph.store.sqlite import SqliteStore

with TemporaryDirectory() as folder:
    with SqliteStore.from_conn_string(f"{folder}/store.db") as store:
        store.conn.execute("PRAGMA secure_delete = OFF")  # The default of some builds.
        store.put(("notes",), "k", {"text": "my secret"}, ttl=-1)
        assert store.sweep_ttl() == 1
    assert b"my secret" in Path(folder, "store.db").read_bytes()
