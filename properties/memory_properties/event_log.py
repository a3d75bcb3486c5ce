"""Kata 11: the log holds every event, the state is their fold, and a snapshot only saves time.

The laws supply `apply`. Theirs keeps a trail, which shows what a log replayed whatever its format.
"""

from collections.abc import Callable, Sequence
from functools import partial, reduce, wraps
from pathlib import Path
from typing import Any, Protocol, TypeAlias

from hypothesis import assume
from hypothesis import strategies as st
from hypothesis.stateful import initialize, rule

from memory_properties.authoring import (
    Example,
    State,
    StoreRaised,
    Suite,
    VersionedMachine,
    any_of,
    expect_error,
    pin,
    reopen,
    same,
    step,
    stopped_clock,
)
from memory_properties.canaries import marker
from memory_properties.models.states import CONSISTENT, counted, sized
from memory_properties.strategies import json_objects

__all__ = ["EventLog", "check", "suite", "tests"]

Event: TypeAlias = State


class EventLog(Protocol):
    def __init__(
        self, directory: Path, apply: Callable[[State, Event], State], snapshot_every: int
    ) -> None: ...
    def append(self, event: Event) -> None: ...
    def state(self) -> State: ...
    def events(self) -> list[Event]: ...


NewLog = Callable[[Callable[[State, Event], State], int], EventLog]

ACKNOWLEDGED = "acknowledged_events_survive"
REPLAYS_LITTLE = "reopening_replays_little"
#: Each is an error that a store may be catching for a reason of its own.
ERRORS = {kind.__name__: kind for kind in (RuntimeError, ValueError, KeyError, OSError, TypeError)}
CLEAR: Event = {"clear": True}


def apply(state: dict[str, Any], event: Event) -> State:
    """The last event, and a trail that shows any event skipped, repeated or out of order."""
    if error := ERRORS.get(str(event.get("reject"))):
        raise error("this event cannot be applied")
    return {} if "clear" in event else {**event, "trail": [*state.get("trail", []), event.get("n")]}


def fold(events: list[Event]) -> State:
    return reduce(apply, events, {})


events = st.one_of(
    st.sampled_from([*counted(3), {}, CLEAR, {"n": "é🙂"}]),
    json_objects,
    st.builds(sized, st.sampled_from([600, 9_000]), st.integers(0, 3)),
)
histories = st.lists(events, min_size=1, max_size=4)
#: `apply` raises on the last of these.
failing_histories = histories.map(lambda history: [*history[:2], {"reject": "ValueError"}])
intervals = st.integers(1, 4)


class Logs(VersionedMachine[EventLog, list[Event]]):
    """The model is a list of events. After a crash it is each list that the crash allows."""

    def __init__(self, example: Example) -> None:
        super().__init__(example, [])
        self.every = 2
        self.applications = 0
        #: A crash can cost a snapshot, so a store has this many more appends to catch up.
        self.grace = 0

    def open(self) -> None:
        @wraps(apply)
        def counting(state: State, event: Event) -> State:
            self.applications += 1
            return apply(state, event)

        self.construct(counting, self.every)

    @initialize(every=intervals)
    def snapshot_every(self, every: int) -> None:
        self.every = every

    @rule(event=events)
    @step
    def append(self, event: Event) -> None:
        with self.writing(lambda log: [*log, event]):
            self.store.append(event)
        self.grace -= 1

    @rule(error=st.sampled_from([*ERRORS]))
    @step(relies_on="rejected_events_are_not_logged")
    def append_rejected(self, error: str) -> None:
        expect_error(partial(self.store.append, {"reject": error}), ERRORS[error])

    @rule()
    @step
    def state(self) -> None:
        self.observe_part(self.store.state(), fold)

    @rule()
    @step
    def events(self) -> None:
        self.observe(self.store.events())

    @rule()
    def reopen(self) -> None:
        if self.is_checking(REPLAYS_LITTLE) and self.can_reopen and self.grace <= 0:
            assert self.count_replays() <= self.every, self.too_many_replays()
        else:
            super().reopen()

    @rule(event=st.sampled_from(counted(3)), choice=st.integers(0, 999))
    def crash_while_appending(self, event: Event, choice: int) -> None:
        if self.is_checking(CONSISTENT) and self.is_checking(ACKNOWLEDGED):
            self.events()
            self.crash_once(partial(self.append, event), choice)
            self.grace = self.every

    def assert_matches_model(self) -> None:
        self.state()
        self.events()

    def append_all(self, history: Sequence[Event]) -> None:
        for event in history:
            if "reject" in event:
                self.append_rejected(str(event["reject"]))
            else:
                self.append(event)

    def count_replays(self) -> int:
        """How often a new instance calls `apply` before it has given the state."""
        self.shut_down()
        self.log("# reopening")
        self.applications = 0
        self.open()
        self.state()
        return self.applications

    def too_many_replays(self) -> str:
        return f"called apply {self.applications} times, and snapshot_every is {self.every}"

    def damage_each(self, texts: Sequence[str], byte: int) -> None:
        """Change one byte in each copy of each text in turn, and read the log."""
        for damage in self.damage_to_each_copy(texts, byte) if texts else ():
            with damage:
                try:
                    with self.expecting_errors():
                        self.open()
                        assert same(self.store.events(), self.model.visible[0])
                except StoreRaised as raised:
                    self.log(f"# raised {type(raised.error).__name__}, as it may")
            self.log("# the damage is undone")

    def carry_on_from(self, events: list[Event]) -> None:
        """This shows a torn tail that was left in the way, or a snapshot ahead of the log."""
        self.observe(events)
        self.append({"n": "z"})
        self.reopen()
        self.assert_matches_model()


suite = Suite(
    "event_log",
    EventLog,
    Logs,
    needs=["append", "state", "events"],
    regressions="memory_properties.regressions.event_log",
)


@suite.law(about="values", history=histories)
@pin(history=[{"n": 0}, {"n": 0}])  # A repeat is an event too.
@pin(history=[{"text": "a\u2028b"}])  # `splitlines` ends a line at it.
def events_come_back_verbatim(store: EventLog, history: list[Event]) -> None:
    """`events` gives every event ever appended, in order and unchanged, reopened or not."""
    for event in history:
        store.append(event)
    reopen(store)
    assert same(store.events(), history)


@suite.law(every=intervals, history=histories)
@pin(every=2, history=counted(3))  # A snapshot, and one event after it.
def state_is_the_fold_of_the_events(new_store: NewLog, every: int, history: list[Event]) -> None:
    """`state` is every event applied in turn to `{}`, wherever snapshots and reopenings fall.

    Does a snapshot know exactly which events it covers?
    """
    log = new_store(apply, every)
    for event in history:
        log.append(event)
    reopen(log)
    assert same(log.state(), fold(history))


@suite.law()
def events_at_one_instant_keep_their_order(new_store: NewLog) -> None:
    """No event is skipped, repeated or moved because the clock says the same for several.

    Does anything but its place in the log decide whether an event comes after a snapshot?
    """
    with stopped_clock():
        log = new_store(apply, 2)
        for number in (5, 9, 1):
            log.append({"n": number})
        reopen(log)
        assert log.state() == {"n": 1, "trail": [5, 9, 1]}, "the clock has stood still"


@suite.law()
def rejected_events_are_not_logged(store: EventLog) -> None:
    """If `apply` raises on a new event, `append` lets that error through and logs nothing.

    An event that cannot be applied would break every later replay.
    """
    expect_error(lambda: store.append({"reject": "RuntimeError"}), RuntimeError)
    assert store.events() == []


@suite.law(about="files", every=intervals, history=histories | failing_histories, then=events)
@pin(every=10, history=counted(2), then={"n": 2})
@pin(every=2, history=[{"n": "é"}, {"n": "🙂"}], then={"n": 2})  # A tear can split a character.
def crash_at_any_point_keeps_state_consistent(
    m: Logs, every: int, history: list[Event], then: Event
) -> None:
    """After a crash the log opens, holds only whole events, and `state` is still their fold.

    What does the next append land on? Can a snapshot be torn, or be ahead of the log?
    """

    def recover() -> None:  # This runs on every state that a crash could leave on the disk.
        m.state()
        found = m.store.events()
        assert found in any_of(m.model.ever)
        m.carry_on_from(found)

    m.every = every
    m.tolerate_lost_writes()  # The next law is about those.
    # The next run appends without reading first, which finds a log that only a read repairs.
    m.crash_everywhere(lambda: m.append_all(history), recover, again=lambda: m.append(then))


@suite.law(about="files", every=intervals, history=histories, then=events)
@pin(every=10, history=[{"n": 0}], then={"n": 1})
def acknowledged_events_survive(m: Logs, every: int, history: list[Event], then: Event) -> None:
    """After a crash the log holds every event whose `append` returned.

    By then, are the event and the name of its file both durable, whoever created that file?
    """

    def recover() -> None:
        m.state()
        found = m.store.events()
        assert found in any_of(m.model.durable)
        m.carry_on_from(found)

    m.every = every
    m.crash_everywhere(lambda: m.append_all(history), recover, again=lambda: m.append(then))


@suite.convention(about="files", every=intervals, count=st.integers(0, 9))
@pin(every=2, count=5)
def reopening_replays_little(m: Logs, every: int, count: int) -> None:
    """After a clean close, reopening and `state` call `apply` at most `snapshot_every` times.

    Are snapshots still taken when each run is shorter than that, or after a crash?
    """
    assume(m.can_reopen)
    m.every = every
    m.append_all(counted(count))
    assert m.count_replays() <= every, m.too_many_replays()


@suite.law(about="files")
@pin(every=10, count=3, byte=ord("x"))  # The record is still valid JSON.
@pin(every=10, count=3, byte=ord('"'))  # It is not, and so looks like a torn one.
def damage_is_not_a_torn_tail(m: Logs, every: int, count: int, byte: int) -> None:
    """If a byte of an earlier event changes, opening or `events` raises, or `events` is right.

    A changed letter is still valid JSON. And can a crash have torn a record that others follow?
    """
    m.every = every
    history: list[Event] = [{"n": number, "text": marker(number)} for number in range(count)]
    m.append_all(history)
    m.events()
    # The first few, and those that are likely to end a file.
    earlier = (0, 1, 2, 3, 7, 9, 15, 31, 49, 63, 99, 127)
    m.damage_each([marker(number) for number in earlier if number < count - 1], byte)


check, tests = suite.check, suite.tests
