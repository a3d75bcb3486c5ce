"""Kata 18: a summary replaces exactly what it was made from, whatever happens while it is made.

Calls are awaited for a law, so the first laws read as if the store were not async. Each later one
lists some races, and `Model` says which orders of their calls explain what.
"""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from hypothesis import strategies as st

from memory_properties.authoring import Suite, expect_error, pin, race_law, reopen
from memory_properties.models.histories import (
    ASKED,
    Compacting,
    Model,
    Summariser,
    fail,
    get_cancelled,
    give_the_first,
    summarise,
)
from memory_properties.races import REOPEN, Race, call
from memory_properties.strategies import texts, words

__all__ = ["History", "check", "suite", "tests"]


class History(Protocol):
    def __init__(self, directory: Path) -> None: ...
    async def append(self, text: str) -> None: ...
    async def items(self) -> list[str]: ...
    async def reset(self) -> None: ...
    async def compact(self, summarise: Callable[[list[str]], Awaitable[str]]) -> bool: ...


conversations = st.lists(words, min_size=1, max_size=5)

suite = Suite(
    "compaction",
    History,
    Compacting,
    needs=["append", "items"],
    regressions="memory_properties.regressions.compaction",
    concurrency=["tasks"],
)


def say(store: Any, said: list[str]) -> None:
    for text in said:
        store.append(text)


@suite.law(said=conversations)
@pin(said=["b", "a", "a"])  # Out of order, and with a repeat.
def items_come_back_in_order(store: Any, said: list[str]) -> None:
    """`items` gives every text that was appended, oldest first."""
    say(store, said)
    assert store.items() == said


@suite.law(needs=["compact"])
def an_empty_history_is_not_summarised(store: Any) -> None:
    """On an empty history, `compact` returns `False` and does not call `summarise`."""
    summariser = Summariser("s")
    assert store.compact(summariser.summarise) is False
    assert summariser.asked == [], ASKED


@suite.law(needs=["compact"], said=conversations, summary=words | st.just(""))
@pin(said=["a", "b"], summary="s")
@pin(said=["a"], summary="")  # One item is enough, and an empty summary is a summary.
def compact_replaces_the_items(store: Any, said: list[str], summary: str) -> None:
    """`compact` gives the items to `summarise`, once, and puts the summary in their place."""
    say(store, said)
    summariser = Summariser(summary)
    assert store.compact(summariser.summarise) is True
    assert summariser.asked == [said], ASKED
    assert store.items() == [summary]


@suite.law(needs=["compact"])
def a_failed_summary_loses_nothing(store: Any) -> None:
    """If `summarise` raises, the error propagates, the items stay, and later calls work."""
    say(store, ["x", "y"])
    expect_error(lambda: store.compact(fail), RuntimeError)
    assert store.items() == ["x", "y"]
    assert store.compact(summarise) is True


@suite.law(needs=["reset"])
def reset_empties_the_history(store: Any) -> None:
    """After `reset` the history is as a new one, also if it had been compacted."""
    say(store, ["x", "y"])
    store.compact(summarise)
    store.reset()
    store.append("z")
    reopen(store)
    assert store.items() == ["z"]


@suite.law()
def survives_reopening(store: Any) -> None:
    """A new instance on the same directory gives the same items, and can go on writing."""
    store.append("a")
    reopen(store)
    store.append("b")
    assert store.items() == ["a", "b"]


@suite.law(about="values", text=texts)
@pin(text="a\nb")  # Two records, to a store that keeps one on each line.
def any_text_survives(store: Any, text: str) -> None:
    """Any text can be an item or a summary."""
    store.append(text)
    reopen(store)
    assert store.items() == [text]


SAY_X, SAY_Y, SAY_Z = call.append("x"), call.append("y"), call.append("z")
COMPACT, RESET, ITEMS = call.compact(summarise), call.reset(), call.items()

#: For a long list of calls: B gets in at each step of A's, and runs for as long as it can.
cut_in = partial(Race, preemptions=1, both_ways=False)


@race_law(suite, "tasks", model=Model)
def tasks_lose_no_write() -> Iterator[Race]:
    """`append`, `items` and `reset` each take effect at one instant, whatever runs beside them."""
    # On an instance that is new, on one that has been used, and on one that has yet to load.
    for before in ([], [SAY_X], [SAY_X, REOPEN]):
        for other in (SAY_Z, [ITEMS, ITEMS], RESET):
            yield Race(SAY_Y, other, before=before, after=ITEMS)
    yield Race(RESET, [ITEMS, SAY_Y, ITEMS], before=SAY_X, after=ITEMS)
    # A reset that replaces the lock leaves B waiting for the old one.
    yield Race([RESET, SAY_Y], [SAY_Z, ITEMS], before=SAY_X, after=ITEMS, both_ways=False)


@race_law(suite, "tasks", model=Model)
def keeps_what_was_appended_meanwhile() -> Iterator[Race]:
    """A compaction replaces only the items that it took, and readers see it whole or not at all."""
    for other in (SAY_Y, [ITEMS, ITEMS]):
        yield Race(COMPACT, other, before=SAY_X, after=ITEMS)
    yield Race(COMPACT, SAY_Y, after=ITEMS)
    yield cut_in(COMPACT, [SAY_X, SAY_Y], before=SAY_X, after=ITEMS)
    yield cut_in(COMPACT, SAY_Z, before=[SAY_X, COMPACT, SAY_Y, REOPEN], after=[ITEMS, COMPACT])


@race_law(suite, "tasks", model=Model)
def a_reset_is_never_undone() -> Iterator[Race]:
    """After a reset, a compaction that began before it changes nothing and returns `False`.

    That holds even if the same texts have been appended again.
    """
    yield Race(COMPACT, RESET, before=SAY_X, after=[ITEMS, SAY_Z, COMPACT])
    for more in ([SAY_X], [SAY_Y, SAY_Z], [SAY_X, COMPACT]):
        yield cut_in(COMPACT, [RESET, *more], before=SAY_X, after=ITEMS)
    yield cut_in(COMPACT, [RESET, SAY_X, COMPACT], before=[SAY_X, COMPACT], after=ITEMS)
    yield cut_in(COMPACT, [RESET, SAY_X], before=[RESET, SAY_X], after=ITEMS)


@race_law(suite, "tasks", model=Model)
def only_one_compaction_wins() -> Iterator[Race]:
    """Of two compactions that took the same items, the later to finish returns `False`."""
    yield Race(COMPACT, COMPACT, before=SAY_X, after=[ITEMS, COMPACT])
    for other in (call.compact(give_the_first), [COMPACT, SAY_Y]):
        yield cut_in(COMPACT, other, before=SAY_X, after=ITEMS)
    yield Race(COMPACT, [SAY_Y, COMPACT], before=SAY_X, after=ITEMS, both_ways=False)
    # One that loses must not make a third one lose.
    yield Race(COMPACT, [COMPACT, COMPACT], before=[SAY_X, SAY_Y], after=ITEMS, both_ways=False)


@race_law(suite, "tasks", model=Model)
def an_interrupted_compaction_harms_nothing() -> Iterator[Race]:
    """A compaction that fails or is cancelled passes that on, and disturbs no other call."""
    for interrupted in (call.compact(get_cancelled), call.compact(fail)):
        yield Race(interrupted, before=SAY_X, after=[ITEMS, SAY_Z])
        for other in (SAY_Y, RESET, COMPACT):
            yield Race(interrupted, other, before=SAY_X, after=[ITEMS, SAY_Z], both_ways=False)
        yield Race(interrupted, before=SAY_X, after=COMPACT)


@race_law(suite, "tasks", model=Model, kind="convention")
def no_call_waits_for_a_summary() -> Iterator[Race]:
    """While `summarise` is at work, any other call gets through."""
    for other in (SAY_Y, ITEMS, RESET, COMPACT):
        yield Race(COMPACT, other, before=SAY_X, after=ITEMS, linger=0.5, may_wait=False)


check, tests = suite.check, suite.tests
