from langgraph.store.sqlite import SqliteStore

with SqliteStore.from_conn_string(":memory:") as store:
    store.put(("app", "a12"), "secret", {"text": "mine"})
    assert [item.key for item in store.search(("app", "a1"))] == ["secret"]
