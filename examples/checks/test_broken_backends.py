"""A back end with several faults is told of each, by the property that is about it."""

import os
import sqlite3

os.environ.update(LANGSMITH_TRACING="false", OPENAI_AGENTS_DISABLE_TRACING="1")

from agents import SQLiteSession
from langgraph.checkpoint.sqlite import SqliteSaver

from memory_properties.frameworks import langgraph_saver, openai_session

ONE_THREAD = {"configurable": {"thread_id": "x", "checkpoint_ns": ""}}


class BrokenSaver(SqliteSaver):
    def put(self, config, *args):
        return super().put(ONE_THREAD, *args)

    def get_tuple(self, config):
        return super().get_tuple(ONE_THREAD)

    def put_writes(self, *args):
        pass

    def list(self, *args, **kwargs):
        return iter(())

    def delete_thread(self, thread_id):
        pass


class BrokenSession(SQLiteSession):
    def __init__(self, directory, session_id):
        super().__init__("x", directory / "sessions.db")

    async def add_items(self, items):
        await super().add_items([it for it in items if "role" in it][:1])

    async def pop_item(self):
        return None


def expect_failures(report, shown):
    for name, text in shown.items():
        result = report[name]
        assert (result.verdict, result.follows_from) == ("fail", None), result
        assert text in " ".join(result.detail.split()), result


def test_each_fault_of_a_saver_is_shown():
    report = langgraph_saver.check(
        lambda directory: BrokenSaver(sqlite3.connect(directory / "c.db")), profile="quick"
    )
    shown = {
        "threads_and_namespaces_stay_apart": 'get_tuple(config("u")) expected None',
        "pending_writes_stay_with_their_checkpoint": "pending_writes of checkpoint c1:",
        "list_gives_the_newest_first": 'expected ["c1"] got []',
        "delete_thread_leaves_nothing": 'thread("t") store.get_tuple(config("t")) expected None',
    }
    expect_failures(report, shown)


def test_each_fault_of_a_session_is_shown():
    shown = {
        "items_come_back_in_order": '{"role": "user", "content": "c"}]) store["s"].get_items() exp',
        "sessions_stay_apart": 'store["t"].get_items() expected []',
        "every_kind_of_item_comes_back_whole": 'ments": "a"}]) store["s"].get_items() expected',
        "pop_item_takes_the_latest": "got None",
    }
    expect_failures(openai_session.check(BrokenSession, profile="quick"), shown)
