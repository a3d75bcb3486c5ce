import sys
import time

from langgraph.store.postgres import PostgresStore

with PostgresStore.from_conn_string(sys.argv[1]) as store:
    store.setup()
    store.put(("expired",), "k", {"text": "old"}, ttl=0.001)  # 60 milliseconds.
    time.sleep(0.2)
    assert store.get(("expired",), "k") is not None
