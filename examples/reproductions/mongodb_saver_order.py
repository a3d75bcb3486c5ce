import sys

from langgraph.checkpoint.base import empty_checkpoint
from langgraph.checkpoint.mongodb import MongoDBSaver

thread = {"configurable": {"thread_id": "1", "checkpoint_ns": ""}}
with MongoDBSaver.from_conn_string(sys.argv[1], db_name="order") as saver:
    saved = saver.put(thread, empty_checkpoint(), {}, {})
    saver.put_writes(saved, [("log", "second")], task_id="a", task_path="2")
    saver.put_writes(saved, [("log", "first")], task_id="b", task_path="1")
    assert [value for _, _, value in saver.get_tuple(saved).pending_writes] == ["second", "first"]
