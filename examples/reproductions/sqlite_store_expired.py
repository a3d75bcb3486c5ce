import time

from langgraph.store.sqlite import SqliteStore

with SqliteStore.from_conn_string(":memory:", ttl={"omit_expired": True}) as store:
    store.put(("notes",), "k", {"text": "old"}, ttl=0.001)  # 60 milliseconds.
    time.sleep(1.2)  # The sweep counts in whole seconds.
    assert store.get(("notes",), "k") is not None
    store.sweep_ttl()
    assert store.get(("notes",), "k") is None
