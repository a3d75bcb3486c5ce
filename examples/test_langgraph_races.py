"""Can LangGraph's local stores be shared? Needs langgraph-checkpoint-sqlite.

Neither store's docstring promises it, and both races end in an error, not in a wrong answer.
Call `setup()` once before the workers start, and put a lock around an `InMemoryStore`.
"""

import os

os.environ["LANGSMITH_TRACING"] = "false"

import pytest
from langgraph.store.memory import InMemoryStore
from langgraph.store.sqlite import SqliteStore

from memory_properties.races import OPEN, Race, RaceFailure, call, race_test


def sqlite_store(directory):
    with SqliteStore.from_conn_string(str(directory / "store.db")) as store:
        store.setup()
        yield store


def in_memory_store(directory):
    return InMemoryStore()


def keys(items):
    return sorted(item.key for item in items)


def test_one_of_two_processes_that_set_up_a_new_file_raises():
    """Both read that no migration has run, and both then record the first one."""
    with pytest.raises(RaceFailure, match=r"UNIQUE constraint failed: store_migrations\.v"):
        race_test(sqlite_store, Race(OPEN, OPEN), concurrency="processes")


def test_two_processes_can_open_a_file_that_is_set_up():
    race = Race(OPEN, OPEN, before=call.setup(), after=call.search(("ann",)))
    race_test(sqlite_store, race, concurrency="processes")


def test_a_search_in_memory_raises_beside_a_put():
    race = Race(
        call.search(("ann",)).then(keys),
        call.put(("ann",), "food", {"likes": "rice"}),
        before=call.put(("ann",), "drink", {"likes": "tea"}),
    )
    with pytest.raises(RaceFailure, match="RuntimeError: dictionary changed size during iteration"):
        race_test(in_memory_store, race, concurrency="threads")
