"""Kata 1: a short log of recent questions, which forgets by design."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from hypothesis import strategies as st
from hypothesis.stateful import initialize, rule

from memory_properties.authoring import (
    Example,
    Machine,
    Suite,
    Text,
    add_common_laws,
    expect_not_held,
    pin,
    step,
    stopped_clock,
    varied,
)
from memory_properties.canaries import marker, markers_in
from memory_properties.strategies import AWKWARD_TEXT, marked_texts, texts, words

__all__ = ["EpisodeLog", "check", "tests"]


class EpisodeLog(Protocol):
    def __init__(self, capacity: int = 5) -> None: ...
    def record(self, question: str) -> None: ...
    def recent(self, limit: int | None = None) -> list[str]: ...


def episode(question: str) -> str:
    return "Q: " + question[:60]


capacities = st.sampled_from([2, 0, 1, 3, 5, 7])
limits = st.integers(0, 9)
long_questions = st.builds(
    lambda text, length, tail: ((text or "a") * length)[:length] + tail,
    texts.filter(lambda text: len(text) < 20),
    st.sampled_from([60, 59, 61, 57, 63, 150]),
    marked_texts,
)


class Episodes(Machine[EpisodeLog]):
    """The model keeps every episode, and the log has to show the end of that list."""

    def __init__(self, example: Example) -> None:
        super().__init__(example)
        self.capacity = 5
        self.history: list[str] = []
        self.markers: set[str] = set()
        self.episode: Callable[[str], str] = self.options.episode or episode

    def latest(self, limit: int | None = None) -> list[str]:
        count = self.capacity if limit is None else min(limit, self.capacity)
        return self.history[::-1][:count][::-1]

    @initialize(capacity=capacities)
    def open(self, capacity: int | None = None) -> None:
        if not self.can_rely_on("old_episodes_rotate_out"):
            capacity = 1000
        self.construct(*([] if capacity is None else [capacity]))
        self.capacity = 5 if capacity is None else capacity

    @rule(question=words | marked_texts | long_questions)
    @step
    def record(self, question: Text) -> None:
        if len(question) <= 60 or self.can_rely_on("episodes_are_cut_to_60_characters"):
            self.store.record(question)
            self.history.append(self.episode(question))
            self.markers |= markers_in(question)

    @rule(limit=st.none() | limits)
    @step
    def recent(self, limit: int | None = None) -> None:
        if limit is None:
            self.expect(self.store.recent(), self.latest())
        elif self.can_rely_on("a_limit_gives_the_latest"):
            self.expect(self.store.recent(limit), self.latest(limit))

    @rule(limit=st.integers(-9, -1))
    @step
    def ask_for_fewer_than_none(self, limit: int) -> None:
        if self.is_checking("refuses_negative_numbers"):
            self.expect_refusal(partial(self.store.recent, limit))

    def assert_matches_model(self) -> None:
        self.recent()
        if self.is_checking("holds_no_forgotten_text"):
            expect_not_held(self, self.markers - markers_in(self.latest()))


suite = Suite("rotating_episodes", EpisodeLog, Episodes, needs=["record", "recent"])


@suite.law(about="values", questions=st.lists(words | texts.map(lambda it: it[:60]), max_size=5))
@pin(questions=["b", "a"])
@pin(questions=["a", "a", "b", "a"])
@pin(questions=["e", "c", "a", "d", "b"])
def keeps_episodes_in_order(m: Episodes, questions: list[str]) -> None:
    """`recent()` gives "Q: " plus each question, oldest first, repeats included.

    Two questions can arrive within one tick of the clock, so a timestamp cannot order them.
    """
    with stopped_clock():
        m.recent()
        for question in questions:
            m.record(question)
        m.recent()


@suite.law(about="values", questions=st.lists(long_questions, min_size=1, max_size=2))
@pin(questions=["0123456789" * 6 + "x"])
@pin(questions=["x" * 59, "x" * 60, "x" * 59 + " y", " " + "é" * 70, "a word " * 20, "🙂" * 61])
@pin(questions=["e\u0301" * 40, "x" * 60 + "a", "x" * 60 + "b", "Q: a", *AWKWARD_TEXT])
@pin(questions=["x" * 59 + it for it in ("e\u0301", "\r\n", "🙂\u200d🙂", "y" * 70_000)])
def episodes_are_cut_to_60_characters(m: Episodes, questions: list[str]) -> None:
    """An episode is "Q: " plus the question's first 60 characters, exactly as they are."""
    m.open(len(questions))
    for question in questions:
        m.record(question)
        m.recent()


@suite.law(capacity=capacities, count=st.integers(0, 16))
@pin(capacity=2, count=3)
@pin(capacity=None, count=12)
@pin(capacity=1, count=3)
@pin(capacity=0, count=2)
@pin(capacity=130, count=270)
def old_episodes_rotate_out(m: Episodes, capacity: int | None, count: int) -> None:
    """Only the last `capacity` episodes are kept: 5 by default, and none at all for 0."""
    m.open(capacity)
    for number in range(count):
        m.record(f"q{number}")
        if count < 20:
            m.recent()


@suite.law(capacity=capacities, count=st.integers(0, 9), asked=st.lists(limits, max_size=2))
@pin(capacity=5, count=2, asked=[1])
@pin(capacity=5, count=2, asked=[0])
@pin(capacity=5, count=3, asked=[2, 3, 4, 5, 6, 1000])
@pin(capacity=3, count=5, asked=[0, 1, 2, 3, 4, 5, 6])
@pin(capacity=5, count=0, asked=[0, 1])
@pin(capacity=0, count=1, asked=[0, 1])
@pin(capacity=130, count=140, asked=[6, 101, 120, 135])
def a_limit_gives_the_latest(m: Episodes, capacity: int, count: int, asked: list[int]) -> None:
    """`recent(n)` gives the last n episodes, oldest first: all if there are fewer, none for 0."""
    m.open(capacity)
    for number in range(count):
        m.record(f"q{number}")
    for limit in asked:
        m.recent(limit)


@suite.law()
@pin(number=-1)
@pin(number=-100)
def refuses_negative_numbers(m: Episodes, number: int) -> None:
    """A negative limit or capacity raises `ValueError`, and changes nothing."""
    m.ask_for_fewer_than_none(number)
    m.record("a")
    m.ask_for_fewer_than_none(number)
    m.recent()
    m.expect_refusal(partial(type(m)(m.example).construct, number))
    m.open(0)
    m.history.clear()
    m.ask_for_fewer_than_none(number)


@suite.law(capacity=capacities, questions=st.lists(marked_texts | long_questions, max_size=9))
@pin(capacity=5, questions=["x" * 60 + marker(0)])
@pin(capacity=1, questions=[marker(0), "b"])
@pin(capacity=0, questions=[marker(0)])
@pin(capacity=5, questions=[marker(number) for number in range(12)])
def holds_no_forgotten_text(m: Episodes, capacity: int, questions: list[str]) -> None:
    """The object holds neither the rest of a question nor an episode that has rotated out.

    Hiding text when it is read is not forgetting it.
    """
    m.open(capacity)
    for question in questions:
        m.record(question)
        expect_not_held(m, m.markers - markers_in(m.latest()))
        m.recent()  # Reading may fill a cache.
        m.recent(1)


@suite.law()
def writes_no_file(m: Episodes) -> None:
    """The log lives in memory: it writes no file, not even a temporary one."""
    tour(m, "k", "v")
    m.assert_matches_model()
    m.guarded.finish()
    written = [*m.guarded.policy.written, *map(str, m.example.sandbox.litter())]
    m.require(not written, lambda: f"wrote the file {max(written, key=len)!r}")


def tour(m: Episodes, name: str, value: str) -> None:
    m.record(value)
    for limit in (1, 1, 9, 9):
        m.recent(limit)
    for _ in range(3):
        m.record(value)


add_common_laws(
    suite,
    tour,
    moves=[
        lambda m, n: m.record(varied(m, n)),
        lambda m, _: m.record("again"),
        lambda m, _: m.assert_matches_model(),
        lambda m, _: m.recent(1),
        lambda m, _: m.recent(9),
    ],
)
check, tests = suite.check, suite.tests
