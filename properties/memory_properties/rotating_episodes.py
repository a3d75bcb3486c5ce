"""Kata 1: a short log of recent questions, which forgets by design.

Start with the laws, below the model. `suite.law` is Hypothesis's `@given`, `pin` is its `@example`,
and `store` is the solution. The package `regressions` runs the same laws on many more inputs.
"""

from collections.abc import Callable
from typing import Protocol

from hypothesis import strategies as st
from hypothesis.stateful import initialize, rule

from memory_properties.authoring import (
    Example,
    Machine,
    Suite,
    Text,
    accepts,
    expect_not_held,
    expect_refusal,
    files_written,
    pin,
    step,
)
from memory_properties.canaries import marker, markers_in
from memory_properties.strategies import marked_texts, texts, words

__all__ = ["EpisodeLog", "check", "suite", "tests"]


class EpisodeLog(Protocol):
    def __init__(self, capacity: int = 5) -> None: ...
    def record(self, question: str) -> None: ...
    def recent(self, limit: int | None = None) -> list[str]: ...


NewLog = Callable[[int], EpisodeLog]

capacities = st.sampled_from([2, 0, 1, 3, 5, 7])
limits = st.integers(0, 9)
short_questions = words | texts.map(lambda text: text[:60])
# Random text is hardly ever 60 characters long, so aim at the boundary.
long_questions = st.builds(
    lambda text, length, tail: ((text or "a") * length)[:length] + tail,
    st.sampled_from(["e\u0301", "\r\n"]) | texts.filter(lambda text: len(text) < 20),
    st.sampled_from([60, 59, 61, 57, 63, 150]),
    marked_texts,
)


def episode(question: str) -> str:
    return "Q: " + question[:60]


class Episodes(Machine[EpisodeLog]):
    """The model keeps every episode, and the log has to show the end of that list.

    Hypothesis calls the rules in random orders, as the property `behaves_like_the_model`.
    """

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
            assert self.store.recent() == self.latest()
        elif self.can_rely_on("a_limit_gives_the_latest"):
            assert self.store.recent(limit) == self.latest(limit)

    @rule(limit=st.integers(-9, -1))
    @step(only_in="refuses_negative_numbers")
    def ask_for_fewer_than_none(self, limit: int) -> None:
        expect_refusal(lambda: self.store.recent(limit))

    def assert_matches_model(self) -> None:
        if self.is_checking("holds_no_forgotten_text"):  # First, since a read may tidy up.
            expect_not_held(self, self.markers - markers_in(self.latest()))
        self.recent()


suite = Suite(
    "rotating_episodes",
    EpisodeLog,
    Episodes,
    needs=["record", "recent"],
    regressions="memory_properties.regressions.rotating_episodes",
)


@suite.law(about="values", questions=st.lists(short_questions, max_size=5))
@pin(questions=["b", "a"])  # Sorting would swap these.
def keeps_episodes_in_order(store: EpisodeLog, questions: list[str]) -> None:
    """`recent()` gives "Q: " plus each question, oldest first, repeats included.

    Two questions can arrive within one tick of the clock, so a timestamp cannot order them.
    """
    for question in questions:
        store.record(question)
    assert store.recent() == ["Q: " + question for question in questions]


@suite.law(about="values", question=long_questions)
@pin(question="0123456789" * 6 + "x")  # One character too long.
def episodes_are_cut_to_60_characters(store: EpisodeLog, question: str) -> None:
    """An episode is "Q: " plus the question's first 60 characters, exactly as they are."""
    store.record(question)
    assert store.recent() == ["Q: " + question[:60]]


@suite.law(capacity=capacities, extra=st.integers(0, 9))
@pin(capacity=2, extra=1)
def old_episodes_rotate_out(new_store: NewLog, capacity: int, extra: int) -> None:
    """Only the last `capacity` episodes are kept: 5 by default, and none at all for 0."""
    log, questions = new_store(capacity), [f"q{number}" for number in range(extra + capacity)]
    for question in questions:
        log.record(question)
    assert log.recent() == [episode(question) for question in questions[extra:]]


@suite.law(count=st.integers(0, 5), limit=limits)
@pin(count=2, limit=1)
@pin(count=2, limit=0)  # `episodes[-0:]` is the whole list.
def a_limit_gives_the_latest(store: EpisodeLog, count: int, limit: int) -> None:
    """`recent(n)` gives the last n episodes, oldest first: all if there are fewer, none for 0."""
    for number in range(count):
        store.record(f"q{number}")
    assert store.recent(limit) == [f"Q: q{n}" for n in range(max(0, count - limit), count)]


@suite.law()
def a_negative_limit_loses_nothing(store: EpisodeLog) -> None:
    """Whatever `recent` makes of a negative limit, the episodes stay as they were."""
    store.record("a")
    accepts(lambda: store.recent(-1))
    assert store.recent() == ["Q: a"]


@suite.convention(number=st.integers(-9, -1))
@pin(number=-1)
def refuses_negative_numbers(store: EpisodeLog, new_store: NewLog, number: int) -> None:
    """A negative limit or capacity raises `ValueError`."""
    store.record("a")
    expect_refusal(lambda: store.recent(number))
    expect_refusal(lambda: new_store(number))


@suite.law(capacity=capacities)
@pin(capacity=1)
def holds_no_forgotten_text(new_store: NewLog, capacity: int) -> None:
    """The object holds neither the rest of a question nor an episode that has rotated out.

    Hiding text when it is read is not forgetting it.
    """
    log = new_store(capacity)
    rest, oldest = marker(0), marker(1)  # Text so distinctive that a search can find it.
    log.record("x" * 60 + rest)
    expect_not_held(log, rest)
    for question in [oldest, *(f"q{number}" for number in range(capacity))]:
        log.record(question)
    expect_not_held(log, oldest)


@suite.law()
def writes_no_file(store: EpisodeLog) -> None:
    """The log lives in memory: it writes no file, not even a temporary one."""
    store.record("a")
    written = files_written(store)
    assert not written, f"wrote the file {written[0]!r}"


check, tests = suite.check, suite.tests
