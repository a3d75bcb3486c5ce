import sys
from typing import Annotated, TypedDict

from langgraph.channels import UntrackedValue
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.mongodb import MongoDBSaver
from langgraph.graph import START, StateGraph
from pymongo.errors import InvalidOperation


class State(TypedDict):
    scratch: Annotated[str, UntrackedValue]


graph = StateGraph(State).add_node("last", lambda _: {"scratch": "b"}).add_edge(START, "last")
thread = {"configurable": {"thread_id": "1"}}
assert graph.compile(InMemorySaver()).invoke({"scratch": "a"}, thread) == {"scratch": "b"}
with MongoDBSaver.from_conn_string(sys.argv[1], db_name="no_writes") as saver:
    try:
        graph.compile(saver).invoke({"scratch": "a"}, thread)
    except InvalidOperation:
        pass
    else:
        raise AssertionError("the graph ran")
