import sys

from langgraph.store.postgres import PostgresStore

with PostgresStore.from_conn_string(sys.argv[1]) as store:
    store.setup()
    store.put(("bad",), "k", {"text": "stored"}, ttl=-1)
    assert store.get(("bad",), "k") is not None
