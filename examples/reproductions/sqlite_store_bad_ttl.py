from langgraph.store.sqlite import SqliteStore

with SqliteStore.from_conn_string(":memory:") as store:
    store.put(("notes",), "k", {"text": "stored"}, ttl=-1)
    assert store.get(("notes",), "k") is not None
