"""Kata 11: the log holds every event, the state is their fold, and a snapshot only saves time."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial, reduce
from pathlib import Path
from typing import Any, Protocol, TypeAlias

from hypothesis import strategies as st
from hypothesis.stateful import initialize, rule

from memory_properties.atomic_checkpoints import CONSISTENT, counted, sized
from memory_properties.authoring import (
    CannotCheck,
    Example,
    State,
    StoreRaised,
    Suite,
    VersionedMachine,
    add_common_laws,
    pin,
    step,
    stopped_clock,
)
from memory_properties.canaries import marker
from memory_properties.strategies import AWKWARD_JSON, AWKWARD_TEXT, json_objects

__all__ = ["EventLog", "check", "tests"]

Event: TypeAlias = State


class EventLog(Protocol):
    def __init__(
        self, directory: Path, apply: Callable[[State, Event], State], snapshot_every: int
    ) -> None: ...
    def append(self, event: Event) -> None: ...
    def state(self) -> State: ...
    def events(self) -> list[Event]: ...


ACKNOWLEDGED = "acknowledged_events_survive"
REJECTED = "rejected_events_are_not_logged"
REPLAYS_LITTLE = "reopening_replays_little"
#: Each is an error that a store may be catching for a reason of its own.
ERRORS = {kind.__name__: kind for kind in (RuntimeError, ValueError, KeyError, OSError)}
CLEAR: Event = {"clear": True}
#: Names that a store might add to an event or a state for its own use.
FIELDS = ["seq", "id", "n", "type", "event", "state", "count", "offset", "crc", "ts", "snapshot"]


def applied(state: dict[str, Any], event: Event) -> State:
    """The last event, and a trail that shows any event skipped, repeated or out of order."""
    if error := ERRORS.get(str(event.get("reject"))):
        raise error("this event cannot be applied")
    return {} if "clear" in event else {**event, "trail": [*state.get("trail", []), event.get("n")]}


def fold(events: list[Event]) -> State:
    return reduce(applied, events, {})


events = st.one_of(
    st.sampled_from([*counted(3), {}, CLEAR]),
    json_objects,
    st.builds(sized, st.sampled_from([600, 9_000]), st.integers(0, 3)),
)
histories = st.lists(events, min_size=1, max_size=4)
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
        def apply(state: State, event: Event) -> State:
            self.applications += 1
            return applied(state, event)

        self.construct(apply, self.every)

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
    @step
    def append_rejected(self, error: str) -> None:
        if self.can_rely_on(REJECTED):
            self.expect_error(partial(self.store.append, {"reject": error}), ERRORS[error])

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
        if not (self.is_checking(REPLAYS_LITTLE) and self.can_reopen and self.grace <= 0):
            return super().reopen()
        self.shut_down()
        self.log("# reopening")
        self.applications = 0
        self.open()
        self.state()
        problem = f"called apply {self.applications} times, and snapshot_every is {self.every}"
        self.require(self.applications <= self.every, lambda: problem)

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

    def crash_while_appending_all(self, every: int, history: list[Event], then: Event) -> None:
        def append_again(event: Event, *, reading: bool) -> None:
            if self.example.law.name == CONSISTENT:
                self.allow_older()
            if reading:
                self.assert_matches_model()
            self.append(event)

        def resume() -> None:
            # This shows a torn tail that was left in the way, or a snapshot ahead of the log.
            append_again({"n": "z"}, reading=True)
            self.reopen()
            self.assert_matches_model()

        # Without reading first, for a store that repairs its log only when it is read.
        again = partial(append_again, then, reading=False)
        self.every = every
        self.crash_everywhere(partial(self.append_all, history), resume, again)


suite = Suite("event_log", EventLog, Logs, needs=["append", "state", "events"])


@suite.law(about="values", every=intervals, history=histories)
@pin(every=10, history=counted(2))
@pin(every=2, history=[{"n": 0}, {"n": 0}, {"n": 1}, {"n": 0}, {}, {}, {"n": True}, {"n": 1.0}])
@pin(every=10, history=[{"text": "a\u2028b"}])
@pin(every=2, history=[{text: text for text in AWKWARD_TEXT}, {"values": AWKWARD_JSON}, {}])
@pin(every=2, history=[dict.fromkeys(FIELDS, "mine"), dict.fromkeys(FIELDS, 0), {}])
@pin(every=2, history=[sized(70_000), {"n": 1}, sized(1_200_000, 2)])
def events_come_back_verbatim(m: Logs, every: int, history: list[Event]) -> None:
    """`events` gives every event ever appended, in order and unchanged, reopened or not."""
    m.every = every
    m.events()
    m.append_all(history)
    m.events()
    m.reopen()
    m.events()


@suite.law(every=intervals, history=histories, stride=st.integers(1, 3))
@pin(every=2, history=counted(5), stride=1)
@pin(every=1, history=[{"n": 0, "a": "é"}, {"n": 0, "a": "é"}, CLEAR, {"n": 1}], stride=1)
@pin(every=3, history=[{"n": "é🙂"}] * 7, stride=2)
@pin(every=1, history=counted(13), stride=4)
@pin(every=10, history=counted(125), stride=31)
def state_is_the_fold_of_the_events(m: Logs, every: int, history: list[Event], stride: int) -> None:
    """`state` is every event applied in turn to `{}`, wherever snapshots and reopenings fall.

    Does a snapshot know exactly which events it covers?
    """
    m.every = every
    m.state()
    for start in range(0, len(history), stride):
        m.append_all(history[start : start + stride])
        m.state()
        m.reopen()
        if start % 2:  # Otherwise the new instance appends before anything has been read.
            m.state()


@suite.law()
@pin(every=3, history=[{"n": number} for number in (5, 9, 1, 7, 3, 8, 2, 6)])
def events_at_one_instant_keep_their_order(m: Logs, every: int, history: list[Event]) -> None:
    """No event is skipped, repeated or moved because the clock says the same for several.

    Does anything but its place in the log decide whether an event comes after a snapshot?
    """
    m.every = every
    m.log("# the clock stands still")
    with stopped_clock():
        for event in history:
            m.append(event)
            m.reopen()
            m.assert_matches_model()


@suite.law()
@pin(every=1, errors=[*ERRORS])
@pin(every=3, errors=[*ERRORS])
def rejected_events_are_not_logged(m: Logs, every: int, errors: list[str]) -> None:
    """If `apply` raises on a new event, `append` lets that error through and logs nothing.

    An event that cannot be applied would break every later replay.
    """
    m.every = every
    for number, error in enumerate(errors):
        m.append_rejected(error)
        m.assert_matches_model()
        m.append({"n": number})
        m.append_rejected(error)
        if number % 2:
            m.reopen()


@suite.law(every=intervals, history=histories, then=events)
@pin(every=10, history=counted(2), then={"n": 2})
@pin(every=2, history=[{"n": "é"}, {"n": "🙂"}], then={"n": 2})
@pin(every=1, history=[{"n": 0}, {"reject": "ValueError"}, sized(9_000, 1)], then={"n": 2})
def crash_at_any_point_keeps_state_consistent(
    m: Logs, every: int, history: list[Event], then: Event
) -> None:
    """After a crash the log opens, holds only whole events, and `state` is still their fold.

    What does the next append land on? Can a snapshot be torn, or be ahead of the log?
    """
    m.crash_while_appending_all(every, history, then)


@suite.law(every=intervals, history=histories, then=events)
@pin(every=10, history=[{"n": 0}], then={"n": 1})
@pin(every=2, history=[{"n": "é"}, {"n": 1}], then={"n": 1})
@pin(every=2, history=[{"n": 0}, sized(70_000, 1), {"n": 2}], then={"n": 3})
@pin(every=5, history=counted(34), then={"n": 34})
@pin(every=50, history=[{"n": 20}], then={"n": 21}, earlier=20)
def acknowledged_events_survive(
    m: Logs, every: int, history: list[Event], then: Event, earlier: int = 0
) -> None:
    """After a crash the log holds every event whose `append` returned.

    By then, are the event and the name of its file both durable, whoever created that file?
    """
    m.every = every
    m.append_all(counted(earlier))  # Opening may compact them.
    m.crash_while_appending_all(every, history, then)


@suite.law(every=intervals, runs=st.lists(st.integers(0, 5), min_size=1, max_size=4))
@pin(every=2, runs=[5])
@pin(every=3, runs=[1] * 8)
@pin(every=1, runs=[1, 2, 0, 3])
@pin(every=5, runs=[4, 4, 4, 11, 0, 104])
@pin(every=2, runs=[5, 1], event=CLEAR)
@pin(every=2, runs=[1], crashing=True)
def reopening_replays_little(
    m: Logs, every: int, runs: list[int], event: Event | None = None, crashing: bool = False
) -> None:
    """After a clean close, reopening and `state` call `apply` at most `snapshot_every` times.

    Are snapshots still taken when each run is shorter than that, or after a crash?
    """

    def run(length: int) -> None:
        m.append_all([event] * length if event else counted(length))
        m.reopen()

    m.every = every
    for length in runs:
        run(length)
    if crashing:
        with suppress(CannotCheck):  # The laws about crashes report that.
            m.crash_everywhere(partial(m.append, {"n": 1}), partial(run, every + 1))


@suite.law()
@pin(every=10, count=3, byte=ord("x"))
@pin(every=2, count=5, byte=ord("x"))
@pin(every=10, count=3, byte=ord('"'))
@pin(every=2, count=4, byte=ord("\n"))
@pin(every=3, count=5, byte=0xFF)
@pin(every=10, count=2, byte=0)
@pin(every=1, count=4, byte=ord("0"))
@pin(every=50, count=130, byte=ord("x"))  # By now the log may have gone on in another file.
def damage_is_not_a_torn_tail(m: Logs, every: int, count: int, byte: int) -> None:
    """If a byte of an earlier event changes, opening or `events` raises, or `events` is right.

    A changed letter is still valid JSON. And can a crash have torn a record that others follow?
    """
    m.every = every
    m.append_all([{"n": number, "text": marker(number)} for number in range(count)])
    m.events()
    m.require_own_files()
    # The first few, and those that are likely to end a file.
    numbers = [it for it in (0, 1, 2, 3, 7, 9, 15, 31, 49, 63, 99, 127) if it < count - 1]
    earlier = re.compile("|".join(map(marker, numbers)).encode())
    copies = [
        (path, it) for path, data in sorted(m.files().items()) for it in earlier.finditer(data)
    ]
    if not copies:
        m.note("No event was damaged: the files hold no literal copy of one.")
    for path, copy in copies:
        data, at = copy.string, copy.start() + len(copy[0]) // 2
        with m.damaged(path, data[:at] + bytes([byte ^ (byte == data[at])]) + data[at + 1 :]):
            m.log(f'# one byte of "{copy[0].decode()}" is changed in {path}')
            try:
                with m.expecting_errors():
                    m.open()
                    m.events()
            except StoreRaised as raised:
                m.log(f"# raised {type(raised.error).__name__}, as it may")
        m.log("# the damage is undone")


def tour(m: Logs, name: str, value: str) -> None:
    for number in range(3):
        m.append({"n": number, "id": name, "nested": {name: [value]}})
        m.state()


add_common_laws(
    suite,
    tour,
    moves=[
        lambda m, n: m.append({"n": n}),
        lambda m, _: m.append_rejected("ValueError"),
        lambda m, _: m.state(),
        lambda m, _: m.events(),
    ],
)
check, tests = suite.check, suite.tests
