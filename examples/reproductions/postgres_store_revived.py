import sys

from langgraph.store.postgres import PostgresStore

with PostgresStore.from_conn_string(sys.argv[1]) as store:
    store.setup()
    store.put(("revived",), "k", {"text": "old"}, ttl=60)
    store.conn.execute("UPDATE store SET expires_at = '2000-01-01' WHERE prefix = 'revived'")
    store.get(("revived",), "k")  # Long expired, and this read gives it another hour.
    store.sweep_ttl()
    assert store.get(("revived",), "k") is not None
