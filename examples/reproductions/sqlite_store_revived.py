from langgraph.store.sqlite import SqliteStore

for settings, revived in (({"refresh_on_read": True}, True), (None, False)):
    with SqliteStore.from_conn_string(":memory:", ttl=settings) as store:
        store.put(("notes",), "k", {"text": "old"}, ttl=60)
        store.conn.execute("UPDATE store SET expires_at = '2000-01-01'")
        store.get(("notes",), "k")  # Long expired. A refresh gives it another hour.
        store.sweep_ttl()
        assert (store.get(("notes",), "k") is not None) == revived
