"""Kata 11's laws again, with the inputs and orders of calls that have caught wrong solutions."""

from contextlib import suppress
from functools import partial

from hypothesis import strategies as st

from memory_properties.authoring import (
    CannotCheck,
    add_common_laws,
    add_long_life,
    add_race_laws,
    add_walks,
    pin,
    stopped_clock,
)
from memory_properties.event_log import (
    CLEAR,
    ERRORS,
    Event,
    Logs,
    acknowledged_events_survive,
    apply,
    histories,
    intervals,
    suite,
)
from memory_properties.lives.event_log import story
from memory_properties.models.states import FIELDS, counted, sized
from memory_properties.overlaps.event_log import SNAPSHOT_EVERY, races
from memory_properties.strategies import AWKWARD_JSON, AWKWARD_TEXT


@suite.regression("events_come_back_verbatim", every=intervals, history=histories)
@pin(every=10, history=counted(2))
@pin(every=2, history=[{"n": 0}, {"n": 0}, {"n": 1}, {"n": 0}, {}, {}, {"n": True}, {"n": 1.0}])
@pin(every=10, history=[{"text": "a\u2028b"}])
@pin(every=2, history=[{text: text for text in AWKWARD_TEXT}, {"values": AWKWARD_JSON}, {}])
@pin(every=2, history=[dict.fromkeys(FIELDS, "mine"), dict.fromkeys(FIELDS, 0), {}])
@pin(every=2, history=[sized(70_000), {"n": 1}, sized(1_200_000, 2)])
def _(m: Logs, every: int, history: list[Event]) -> None:
    m.every = every
    m.events()
    m.append_all(history)
    m.events()
    m.reopen()
    m.events()


@suite.regression(
    "state_is_the_fold_of_the_events", every=intervals, history=histories, stride=st.integers(1, 3)
)
@pin(every=2, history=counted(5), stride=1)
@pin(every=1, history=[{"n": 0, "a": "é"}, {"n": 0, "a": "é"}, CLEAR, {"n": 1}], stride=1)
@pin(every=3, history=[{"n": "é🙂"}] * 7, stride=2)
@pin(every=1, history=counted(13), stride=4)
def _(m: Logs, every: int, history: list[Event], stride: int) -> None:
    m.every = every
    m.state()
    for start in range(0, len(history), stride):
        m.append_all(history[start : start + stride])
        m.state()
        m.reopen()
        if start % 2:  # Otherwise the new instance appends before anything has been read.
            m.state()


@suite.regression("events_at_one_instant_keep_their_order")
@pin(every=3, history=[{"n": number} for number in (5, 9, 1, 7, 3, 8, 2, 6)])
def _(m: Logs, every: int, history: list[Event]) -> None:
    m.every = every
    m.log("# the clock stands still")
    with stopped_clock():
        for event in history:
            m.append(event)
            m.reopen()
            m.assert_matches_model()


@suite.regression("rejected_events_are_not_logged")
@pin(every=1, errors=[*ERRORS])
@pin(every=3, errors=[*ERRORS])
def _(m: Logs, every: int, errors: list[str]) -> None:
    m.every = every
    for number, error in enumerate(errors):
        m.append_rejected(error)
        m.assert_matches_model()
        m.append({"n": number})
        m.append_rejected(error)
        if number % 2:
            m.reopen()


suite.pin(
    "crash_at_any_point_keeps_state_consistent",
    every=1,
    history=[{"n": 0}, {"reject": "ValueError"}, sized(9_000, 1)],
    then={"n": 2},
)


suite.pin("acknowledged_events_survive", every=2, history=[{"n": "é"}, {"n": 1}], then={"n": 1})
suite.pin(
    "acknowledged_events_survive",
    every=2,
    history=[{"n": 0}, sized(70_000, 1), {"n": 2}],
    then={"n": 3},
)


@suite.regression("acknowledged_events_survive")
def _(m: Logs) -> None:
    m.every = 50
    m.append_all(counted(20))  # Opening may compact them.
    acknowledged_events_survive(m, m.every, [{"n": 20}], then={"n": 21})


@suite.regression(
    "reopening_replays_little",
    every=intervals,
    runs=st.lists(st.integers(0, 5), min_size=1, max_size=4),
)
@pin(every=3, runs=[1] * 8)
@pin(every=1, runs=[1, 2, 0, 3])
@pin(every=5, runs=[4, 4, 4, 11, 0, 104])
@pin(every=2, runs=[5, 1], event=CLEAR)
@pin(every=2, runs=[1], crashing=True)
def _(
    m: Logs, every: int, runs: list[int], event: Event | None = None, crashing: bool = False
) -> None:

    def run(length: int) -> None:
        m.append_all([event] * length if event else counted(length))
        m.reopen()

    m.every = every
    for length in runs:
        run(length)
    if crashing:
        with suppress(CannotCheck):  # The laws about crashes report that.
            m.crash_everywhere(partial(m.append, {"n": 1}), partial(run, every + 1))


suite.pin("damage_is_not_a_torn_tail", every=2, count=5, byte=ord("x"))
suite.pin("damage_is_not_a_torn_tail", every=2, count=4, byte=ord("\n"))
suite.pin("damage_is_not_a_torn_tail", every=3, count=5, byte=0xFF)
suite.pin("damage_is_not_a_torn_tail", every=10, count=2, byte=0)
suite.pin("damage_is_not_a_torn_tail", every=1, count=4, byte=ord("0"))
# By now the log may have gone on in another file.
suite.pin("damage_is_not_a_torn_tail", every=50, count=130, byte=ord("x"))


def exercise_every_write(m: Logs, name: str, value: str) -> None:
    for number in range(3):
        m.append({"n": number, "id": name, "nested": {name: [value]}})
        m.state()


add_common_laws(
    suite,
    exercise_every_write,
    operations=[
        lambda m, n: m.append({"n": n}),
        lambda m, _: m.append_rejected("ValueError"),
        lambda m, _: m.state(),
        lambda m, _: m.events(),
    ],
)
add_walks(suite)
add_long_life(suite, story)
add_race_laws(suite, races, args=(apply, SNAPSHOT_EVERY))
