import sys

import psycopg
from langgraph.checkpoint.base import empty_checkpoint
from langgraph.checkpoint.postgres import PostgresSaver

thread = {"configurable": {"thread_id": "1", "checkpoint_ns": ""}}
with PostgresSaver.from_conn_string(sys.argv[1]) as saver:
    saver.setup()
    saver.put(thread, {**empty_checkpoint(), "channel_values": {"n": 1e16}}, {}, {})
    assert type(saver.get(thread)["channel_values"]["n"]) is int
    try:
        saver.put(thread, {**empty_checkpoint(), "channel_values": {"text": "a\0b"}}, {}, {})
    except psycopg.DataError:
        pass
    else:
        raise AssertionError("NUL was stored")
