from offline_mem0 import offline

with offline() as memory:
    memory.add("my secret", user_id="ann", infer=False)
    for filters in ({"user_id": "*"}, {"user_id": "ann "}, {"user_id": "ann", "tag": "*"}):
        assert memory.search("q", filters=filters)["results"][0]["memory"] == "my secret"
    memory.delete_all(user_id="*")
    assert memory.search("q", filters={"user_id": "ann"})["results"] == []
