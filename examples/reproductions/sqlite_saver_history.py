from langgraph.checkpoint.base import empty_checkpoint
from langgraph.checkpoint.sqlite import SqliteSaver

thread = {"configurable": {"thread_id": "1", "checkpoint_ns": ""}}
with SqliteSaver.from_conn_string(":memory:") as saver:
    for _ in range(40):
        saver.put(thread, empty_checkpoint(), {}, {})
    assert len(list(saver.list(thread))) == 40
