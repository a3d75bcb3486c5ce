import sys

from langgraph.store.postgres import PostgresStore

with PostgresStore.from_conn_string(sys.argv[1]) as store:
    store.setup()
    store.put(("ranks",), "nine", {"rank": 9})
    found = store.search(("ranks",), filter={"rank": {"$gt": 10}})
    store.delete(("ranks",), "nine")
    assert [item.key for item in found] == ["nine"]
