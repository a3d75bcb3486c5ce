import time

from langgraph.store.memory import InMemoryStore
from langgraph.store.sqlite import SqliteStore

with SqliteStore.from_conn_string(":memory:") as sqlite_store:
    for store in (InMemoryStore(), sqlite_store):
        store.put(("notes",), "k", {"n": 1})
        created = store.get(("notes",), "k").created_at
        time.sleep(1.1)
        store.put(("notes",), "k", {"n": 2})
        assert store.get(("notes",), "k").created_at > created
