"""Kata 17: whatever two callers do at once, it is as if one of them had gone first.

The first laws make one call at a time. Each later one lists some races. The checker runs a race by
every schedule within its bound, and asks `Model` whether any order of the calls explains it.
"""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from typing import Protocol

from hypothesis import strategies as st

from memory_properties.authoring import Json, Suite, expect_error, pin, race_law, reopen, same
from memory_properties.models.shared import (
    Model,
    Sharing,
    add_one,
    fail,
    in_a_list,
    make_true,
    set_to,
)
from memory_properties.races import OPEN, REOPEN, Race, Turn, call
from memory_properties.strategies import LONGEST_ID, json_values, texts, words

__all__ = ["SharedMemory", "check", "suite", "tests"]


class SharedMemory(Protocol):
    def __init__(self, directory: Path) -> None: ...
    def append(self, text: str) -> None: ...
    def items(self) -> list[str]: ...
    def get(self, key: str) -> Json: ...
    def update(self, key: str, change: Callable[[Json], Json]) -> Json: ...
    def claim(self, job: str) -> bool: ...
    def reset(self) -> None: ...


suite = Suite(
    "two_writers",
    SharedMemory,
    Sharing,
    regressions="memory_properties.regressions.two_writers",
    concurrency=["threads", "processes"],
)


@suite.law(needs=["append", "items"], said=st.lists(words, max_size=5))
@pin(said=["b", "a", "a"])  # Out of order, and with a repeat.
def items_come_back_in_order(store: SharedMemory, said: list[str]) -> None:
    """`items` gives every text that was appended, oldest first."""
    for text in said:
        store.append(text)
    assert store.items() == said


@suite.law(needs=["update", "get"], value=json_values)
@pin(value=1)
@pin(value=0)  # A value, though it is false.
def update_stores_what_change_gives(store: SharedMemory, value: Json) -> None:
    """`update` gives `change` the current value, or `None`, and stores and returns its result."""
    assert store.get("k") is None
    assert same(store.update("k", set_to(value)), value)
    assert same(store.update("k", in_a_list), [value])
    assert same(store.get("k"), [value])


@suite.law(needs=["update", "get"])
def a_failed_change_changes_nothing(store: SharedMemory) -> None:
    """If `change` raises, the error propagates, the value stays, and later calls work."""
    store.update("n", add_one)
    expect_error(lambda: store.update("n", fail), ValueError)
    assert store.update("n", add_one) == 2


@suite.law(needs=["claim"], jobs=st.lists(words, max_size=6))
@pin(jobs=["a", "b", "a"])
def each_job_is_claimed_once(store: SharedMemory, jobs: list[str]) -> None:
    """`claim` is `True` the first time for each job, and `False` after that."""
    for number, job in enumerate(jobs):
        assert store.claim(job) is (job not in jobs[:number])


def fill(store: SharedMemory, name: str, value: str) -> None:
    store.append(value)
    store.update(name, set_to(value))
    store.claim(name)


@suite.law(needs=["reset"])
def reset_clears_everything(store: SharedMemory) -> None:
    """After `reset` there is no item and no value, and every job can be claimed again."""
    fill(store, "k", "a")
    store.reset()
    assert store.items() == []
    assert store.get("k") is None
    assert store.claim("k") is True


@suite.law()
def survives_reopening(store: SharedMemory) -> None:
    """A new instance on the same directory gives the same answers."""
    fill(store, "k", "a")
    reopen(store)
    assert store.items() == ["a"]
    assert store.get("k") == "a"
    assert store.claim("k") is False


@suite.law(about="both", text=texts)
@pin(text="a\nb")  # Two records, to a store that keeps one on each line.
def any_text_survives(store: SharedMemory, text: str) -> None:
    """Any text can be an item, a key, a value or a job. Keys and jobs are compared exactly."""
    fill(store, text[:LONGEST_ID], text)
    reopen(store)
    assert store.items() == [text]
    assert store.get(text[:LONGEST_ID]) == text
    assert store.claim(text[:LONGEST_ID]) is False


COUNT, CLAIM, RESET = call.update("n", add_one), call.claim("job"), call.reset()
SAY_A, SAY_B, SAY_OLD = call.append("a"), call.append("b"), call.append("old")
SAY_MUCH = call.append("a" * 10_000)  # More than one buffer holds.
ITEMS, GET = call.items(), call.get("n")
SOME_OF_EACH, EVERYTHING = [SAY_OLD, COUNT, CLAIM], [ITEMS, GET, CLAIM]
BRIEFLY = 0.001

#: B gets in at each step of A's, and runs for as long as it can.
cut_in = partial(Race, preemptions=1, both_ways=False)


def write_against_write() -> Iterator[Race]:
    yield Race(COUNT, COUNT, after=GET)
    yield Race(SAY_A, SAY_B, before=SAY_OLD, after=ITEMS, both_ways=False)
    yield Race(CLAIM, CLAIM)
    # Calls on different things may still share a file.
    for a, b in ((COUNT, SAY_A), (SAY_A, CLAIM), (CLAIM, COUNT)):
        yield cut_in(a, b, after=EVERYTHING)
    yield cut_in(COUNT, call.update("m", in_a_list), after=[GET, call.get("m")])
    yield cut_in(CLAIM, call.claim("other"), after=[CLAIM, call.claim("other")])
    yield Race(RESET, SAY_A, before=COUNT, after=[ITEMS, GET], preemptions=1)
    yield Race(call.update("n", fail), COUNT, before=COUNT, after=GET, linger=BRIEFLY)
    # A store that retries has to notice every change: to an equal value, or back to version 1.
    for changes in ([call.update("n", make_true)], [RESET], [RESET, call.update("n", in_a_list)]):
        yield Race(call.update("n", in_a_list), changes, before=COUNT, after=GET, linger=BRIEFLY)
    # A locked file that is removed or replaced, by any write or by a reset, shows only later.
    yield Race(COUNT, [RESET, COUNT, COUNT], after=GET, both_ways=False)
    # A log that is tidied now and then, when it has so many records or so many bytes.
    yield cut_in(COUNT, SAY_B, after=[ITEMS, GET], ages=140)
    yield cut_in(SAY_MUCH, COUNT, after=[ITEMS, GET], ages=15)


def write_against_read() -> Iterator[Race]:
    yield Race(SAY_MUCH, ITEMS, before=SAY_OLD, after=ITEMS, preemptions=1)
    yield Race(COUNT, GET, before=COUNT, after=GET, preemptions=1)
    yield cut_in(SAY_A, [SAY_B, ITEMS], after=ITEMS)  # An order that has been seen has to stay.
    # Reads in a row can see that a reset has happened, and then that it has not.
    yield cut_in(RESET, [ITEMS, GET, CLAIM, ITEMS], before=SOME_OF_EACH, after=GET)
    yield cut_in(ITEMS, RESET, before=[SAY_OLD, SAY_A], after=ITEMS)
    yield cut_in(ITEMS, GET, before=[COUNT, SAY_OLD], after=[ITEMS, GET])


def behind_a_slow_change() -> Iterator[Race]:
    yield Race(COUNT, [SAY_A, COUNT], after=[ITEMS, GET], linger=0.8)


@race_law(suite, "threads", model=Model)
def threads_lose_no_write() -> Iterator[Race]:
    """When two threads write at once, both writes take effect, one after the other."""
    return write_against_write()


@race_law(suite, "threads", model=Model)
def threads_read_no_half_write() -> Iterator[Race]:
    """A thread that reads while another writes sees all of that write, or none of it."""
    return write_against_read()


@race_law(suite, "threads", model=Model)
def threads_wait_their_turn() -> Iterator[Race]:
    """Behind a change that takes most of a second, a thread neither gives up nor breaks in."""
    return behind_a_slow_change()


@race_law(suite, "processes", model=Model)
def processes_see_each_others_writes() -> Iterator[Race]:
    """Two processes that take turns see what the other has written, as if on one instance."""
    calls, random = [SAY_A, SAY_B, COUNT, CLAIM, RESET, ITEMS, ITEMS, GET], Random(0)
    for length in [4] * 10 + [40] * 15:
        turns = [Turn(random.choice(["A", "B"]), random.choice(calls)) for _ in range(length)]
        yield Race(before=turns, after=EVERYTHING)


@race_law(suite, "processes", model=Model)
def processes_lose_no_write() -> Iterator[Race]:
    """When two processes write at once, both writes take effect, one after the other."""
    return write_against_write()


@race_law(suite, "processes", model=Model)
def processes_read_no_half_write() -> Iterator[Race]:
    """A process that reads while another writes sees all of that write, or none of it."""
    return write_against_read()


@race_law(suite, "processes", model=Model)
def processes_wait_their_turn() -> Iterator[Race]:
    """Behind a change that takes most of a second, a process neither gives up nor breaks in."""
    return behind_a_slow_change()


@race_law(suite, "processes", model=Model)
def processes_open_at_any_moment() -> Iterator[Race]:
    """A process can open or close the store while another opens it, or writes to it."""
    yield Race([OPEN, SAY_A], [OPEN, SAY_B], after=ITEMS, both_ways=False)
    yield Race(OPEN, COUNT, before=SOME_OF_EACH, after=EVERYTHING)
    yield Race(OPEN, SAY_MUCH, before=SAY_OLD, after=ITEMS, preemptions=1)
    yield cut_in(OPEN, RESET, before=SOME_OF_EACH, after=EVERYTHING)
    # If opening or closing clears away a lock, that shows only in the next call.
    for first in (OPEN, REOPEN):
        yield Race(COUNT, [first, COUNT], after=GET, linger=BRIEFLY)


check, tests = suite.check, suite.tests
