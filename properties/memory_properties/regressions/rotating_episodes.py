"""Kata 1's laws again, with the inputs and orders of calls that have caught wrong solutions."""

from functools import partial

from hypothesis import strategies as st

from memory_properties.authoring import (
    accepts,
    add_common_laws,
    add_long_life,
    add_walks,
    expect_not_held,
    expect_refusal,
    files_written,
    pin,
    stopped_clock,
    varied,
)
from memory_properties.canaries import marker, markers_in
from memory_properties.lives.rotating_episodes import story
from memory_properties.rotating_episodes import (
    Episodes,
    capacities,
    limits,
    long_questions,
    suite,
)
from memory_properties.strategies import AWKWARD_TEXT, marked_texts, texts, words


@suite.regression(
    "keeps_episodes_in_order", questions=st.lists(words | texts.map(lambda it: it[:60]), max_size=5)
)
@pin(questions=["b", "a"])
@pin(questions=["a", "a", "b", "a"])
@pin(questions=["e", "c", "a", "d", "b"])
def _(m: Episodes, questions: list[str]) -> None:
    with stopped_clock():
        m.recent()
        for question in questions:
            m.record(question)
        m.recent()


@suite.regression(
    "episodes_are_cut_to_60_characters", questions=st.lists(long_questions, min_size=1, max_size=2)
)
@pin(questions=["0123456789" * 6 + "x"])
@pin(questions=["x" * 59, "x" * 60, "x" * 59 + " y", " " + "é" * 70, "a word " * 20, "🙂" * 61])
@pin(questions=["e\u0301" * 40, "x" * 60 + "a", "x" * 60 + "b", "Q: a", *AWKWARD_TEXT])
@pin(questions=["x" * 59 + it for it in ("e\u0301", "\r\n", "🙂\u200d🙂", "y" * 70_000)])
def _(m: Episodes, questions: list[str]) -> None:
    m.open(len(questions))
    for question in questions:
        m.record(question)
        m.recent()


@suite.regression("old_episodes_rotate_out", capacity=capacities, count=st.integers(0, 16))
@pin(capacity=2, count=3)
@pin(capacity=None, count=12)
@pin(capacity=1, count=3)
@pin(capacity=0, count=2)
def _(m: Episodes, capacity: int | None, count: int) -> None:
    m.open(capacity)
    for number in range(count):
        m.record(f"q{number}")
        m.recent()


@suite.regression(
    "a_limit_gives_the_latest",
    capacity=capacities,
    count=st.integers(0, 9),
    asked=st.lists(limits, max_size=2),
)
@pin(capacity=5, count=2, asked=[1])
@pin(capacity=5, count=2, asked=[0])
@pin(capacity=5, count=3, asked=[2, 3, 4, 5, 6, 1000])
@pin(capacity=3, count=5, asked=[0, 1, 2, 3, 4, 5, 6])
@pin(capacity=5, count=0, asked=[0, 1])
@pin(capacity=0, count=1, asked=[0, 1])
def _(m: Episodes, capacity: int, count: int, asked: list[int]) -> None:
    m.open(capacity)
    for number in range(count):
        m.record(f"q{number}")
    for limit in asked:
        m.recent(limit)


@suite.regression("a_negative_limit_loses_nothing")
@pin(number=-1)
@pin(number=-100)
def _(m: Episodes, number: int) -> None:
    m.record("a")
    accepts(lambda: m.store.recent(number))


suite.split("refuses_negative_numbers", off="a_negative_limit_loses_nothing")


@suite.regression("refuses_negative_numbers")
@pin(number=-1)
@pin(number=-100)
def _(m: Episodes, number: int) -> None:
    m.ask_for_fewer_than_none(number)
    m.record("a")
    m.ask_for_fewer_than_none(number)
    m.recent()
    expect_refusal(partial(type(m)(m.example).construct, number))
    m.open(0)
    m.history.clear()
    m.ask_for_fewer_than_none(number)


@suite.regression(
    "holds_no_forgotten_text",
    capacity=capacities,
    questions=st.lists(marked_texts | long_questions, max_size=9),
)
@pin(capacity=5, questions=["x" * 60 + marker(0)])
@pin(capacity=1, questions=[marker(0), "b"])
@pin(capacity=0, questions=[marker(0)])
@pin(capacity=5, questions=[marker(number) for number in range(12)])
def _(m: Episodes, capacity: int, questions: list[str]) -> None:
    m.open(capacity)
    for question in questions:
        m.record(question)
        expect_not_held(m, m.markers - markers_in(m.latest()))
        m.recent()  # Reading may fill a cache.
        m.recent(1)


@suite.regression("writes_no_file")
def _(m: Episodes) -> None:
    exercise_every_write(m, "k", "v")
    m.assert_matches_model()
    written = files_written(m)
    assert not written, f"wrote the file {written[0]!r}"


def exercise_every_write(m: Episodes, name: str, value: str) -> None:
    m.record(value)
    for limit in (1, 1, 9, 9):
        m.recent(limit)
    for _ in range(3):
        m.record(value)


add_common_laws(
    suite,
    exercise_every_write,
    operations=[
        lambda m, n: m.record(varied(m, n)),
        lambda m, _: m.record("again"),
        lambda m, _: m.assert_matches_model(),
        lambda m, _: m.recent(1),
        lambda m, _: m.recent(9),
    ],
)
add_walks(suite)
add_long_life(suite, story)
