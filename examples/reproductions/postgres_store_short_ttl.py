import sys

from langgraph.store.postgres import PostgresStore

with PostgresStore.from_conn_string(sys.argv[1]) as store:
    store.setup()
    store.put(("short",), "k", {"text": "new"}, ttl=0.4)  # 24 seconds.
    store.get(("short",), "k")
    store.sweep_ttl()
    assert store.get(("short",), "k") is None
