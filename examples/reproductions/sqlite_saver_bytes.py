from langgraph.checkpoint.base import empty_checkpoint
from langgraph.checkpoint.sqlite import SqliteSaver

thread = {"configurable": {"thread_id": "1", "checkpoint_ns": ""}}
state = {"bytes": b"x", "set": {1}}
with SqliteSaver.from_conn_string(":memory:") as saver:
    saver.put(thread, {**empty_checkpoint(), "channel_values": state}, {}, {})
    assert saver.get(thread)["channel_values"] == state
