from langgraph.store.sqlite import SqliteStore

with SqliteStore.from_conn_string(":memory:") as store:
    store.put(("notes",), "k", {"tags": ["x"]})
    assert len(store.search(("notes",), filter={"tags": ["x"]})) == 1
    assert store.search(("notes",), filter={"tags": {"$eq": ["x"]}}) == []
