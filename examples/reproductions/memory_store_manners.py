from langgraph.store.memory import InMemoryStore

store = InMemoryStore()
store.get(("never", "written"), "k")
assert store.list_namespaces() == [("never", "written")]

value = {"tags": ["x"]}
store.put(("notes",), "k", value)
value["tags"].append("later")
assert store.get(("notes",), "k").value == {"tags": ["x", "later"]}

try:
    store.search(("notes",), filter={"rank": {"$gt": 1}})
except TypeError:
    pass
else:
    raise AssertionError("an item without the field was passed over")
