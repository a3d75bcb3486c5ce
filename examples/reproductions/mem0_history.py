from pathlib import Path

from offline_mem0 import offline

with offline() as memory:
    memory.add("my secret", user_id="ann", infer=False)
    memory.delete_all(user_id="ann")
    assert b"my secret" in Path(memory.config.history_db_path).read_bytes()
