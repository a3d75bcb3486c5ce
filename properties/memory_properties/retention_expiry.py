"""Kata 7: an entry lasts exactly as long as it was given, and a purge really removes it.

The laws own the clock: `wait` moves it, so ten years pass at once. A random time almost never
lands on a deadline, so they move it exactly onto one, and to one tick before.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from hypothesis import strategies as st
from hypothesis.stateful import initialize, rule

from memory_properties.authoring import (
    Example,
    Id,
    Machine,
    Suite,
    Text,
    accepts,
    expect_gone,
    expect_refusal,
    in_order,
    pin,
    reopen,
    step,
)
from memory_properties.canaries import marker, markers_in
from memory_properties.strategies import LONGEST_ID, family_ids, marked_texts, texts

__all__ = ["ExpiringStore", "check", "suite", "tests"]


class ExpiringStore(Protocol):
    def __init__(self, directory: Path, clock: Callable[[], float]) -> None: ...
    def put(self, key: str, value: str, ttl: float) -> None: ...
    def get(self, key: str) -> str | None: ...
    def keys(self) -> list[str]: ...
    def purge(self) -> None: ...


Wait = Callable[[float], None]

# Floats hold multiples of a quarter second exactly, so a boundary is really a boundary.
TICK = 0.25
START = 1_700_000_000.25
HOUR, TEN_YEARS = 3600.0, 315_360_000.0
BAD_TTLS = [0.0, -1.0, -TICK, math.inf, -math.inf, math.nan]

names = family_ids("key")
ttls = st.sampled_from([10.0, TICK, 1.5, HOUR, TEN_YEARS]) | st.integers(1, 400).map(TICK.__mul__)


class Clock:
    """It moves only when the test says so."""

    __name__ = "clock"
    start = now = START

    def __call__(self) -> float:
        return self.now


@dataclass
class Stored:
    value: str
    deadline: float
    purged: bool = False
    read: bool = False


class Expiry(Machine[ExpiringStore]):
    """The model keeps each key's last value and deadline for ever, and looks at the clock."""

    fixtures = ("wait",)

    def __init__(self, example: Example) -> None:
        super().__init__(example)
        self.clock = Clock()
        self.slack = self.options.clock_slack
        self.model: dict[str, Stored] = {}
        self.markers: set[str] = set()

    def open(self) -> None:
        self.construct(self.clock)

    @initialize(start=st.sampled_from([START, START, 0.0]))
    def start_the_clock(self, start: float) -> None:
        if start != START and self.is_checking("expires_exactly_on_time"):
            self.clock.start = self.clock.now = start
            self.log(f"# the clock starts at {start}")

    def is_live(self, key: str) -> bool | None:
        """None when either answer will do, because of a team's `clock_slack` or known gaps."""
        if key not in self.model:
            return False
        entry = self.model[key]
        left = entry.deadline - self.clock.now
        if left > 0:
            return None if left < self.slack else True
        if entry.read and not self.can_rely_on("reading_extends_nothing"):
            return None
        punctual = self.can_rely_on("expires_exactly_on_time") and -left >= self.slack
        swept = entry.purged and self.can_rely_on("purge_keeps_live_entries")
        return False if punctual or swept else None

    @rule(key=names, value=marked_texts, ttl=ttls)
    @step
    def put(self, key: Id, value: Text, ttl: float) -> None:
        if key not in self.model or self.can_rely_on("each_put_starts_its_own_period"):
            self.store.put(key, value, ttl)
            self.model[key] = Stored(value, self.clock.now + ttl)
            self.markers |= markers_in(value)

    @rule(key=names, ttl=st.sampled_from(BAD_TTLS))
    @step(only_in="refuses_a_bad_ttl")
    def put_with_a_bad_ttl(self, key: Id, ttl: float) -> None:
        store = self.store
        expect_refusal(lambda: store.put(key, "refused", ttl))

    @rule(key=names)
    @step
    def get(self, key: Id) -> None:
        got, live = self.store.get(key), self.is_live(key)
        visible = got is not None if live is None else live
        assert got == (self.model[key].value if visible else None)
        if visible:
            self.model[key].read = True

    @rule()
    @step
    def keys(self) -> None:
        got = self.store.keys()
        either = [key for key in self.model if self.is_live(key) is None]
        listed = [key for key in either if isinstance(got, list) and key in got]
        assert in_order(got) == sorted([*filter(self.is_live, self.model), *listed])
        for key in got:
            self.model[key].read = True

    @rule()
    @step
    def purge(self) -> None:
        self.store.purge()
        for entry in self.model.values():
            extended = entry.read and not self.can_rely_on("reading_extends_nothing")
            entry.purged |= self.clock.now >= entry.deadline + self.slack and not extended
        if self.is_checking("purge_erases_the_files"):
            kept = [[key, "" if it.purged else it.value] for key, it in self.model.items()]
            expect_gone(self, self.markers - markers_in(kept), stored_by=keep_for_an_hour)

    @rule(seconds=st.sampled_from([0.0, TICK, 1.0, 10.0]))
    def wait(self, seconds: float) -> None:
        follows = self.guarded.has("advance")  # This opens the store, before the clock moves.
        self.clock.now += seconds
        if follows:
            self.guarded.call("advance", seconds)
        passed = self.clock.now - self.clock.start
        self.log(f"# {seconds:,.2f} seconds pass; {passed:,.2f} since the start")

    @rule(key=names, early=st.booleans())
    @step
    def wait_for(self, key: Id, early: bool = False) -> None:
        """Wait until the first moment at which `key` must be gone, or the last before it may be."""
        if key in self.model:
            margin = math.ceil(self.slack / TICK) * TICK
            moment = self.model[key].deadline + (-max(margin, TICK) if early else margin)
            if self.clock.now < moment <= START + 2 * TEN_YEARS:
                self.wait(moment - self.clock.now)

    @rule()
    def reopen(self) -> None:
        super().reopen()

    def assert_matches_model(self) -> None:
        self.keys()  # First, since a `get` may tidy away what `keys` would wrongly list.
        for key in self.model:
            self.get(key)


def keep_for_an_hour(store: ExpiringStore | Expiry, text: str) -> None:
    store.put("k", text, HOUR)


suite = Suite(
    "retention_expiry",
    ExpiringStore,
    Expiry,
    needs=["put"],
    regressions="memory_properties.regressions.retention_expiry",
)


@suite.law(needs=["get", "keys"])
def reads_back_what_was_put(store: ExpiringStore) -> None:
    """While its time lasts an entry is returned by `get` and listed once by `keys`."""
    store.put("k", "v", HOUR)
    assert store.get("k") == "v"
    assert store.keys() == ["k"]


@suite.law(ttl=ttls)
@pin(ttl=10.0)
def expires_exactly_on_time(store: ExpiringStore, wait: Wait, ttl: float) -> None:
    """An entry is visible exactly while `clock() < written + ttl`, whether purged or not."""
    store.put("k", "v", ttl)
    wait(ttl)
    assert store.get("k") is None
    store.put("j", "v", ttl)
    wait(ttl - TICK)
    assert store.get("j") == "v"


@suite.law(ttl=ttls)
@pin(ttl=10.5)  # A deadline that is saved in whole seconds has moved.
def survives_reopening(store: ExpiringStore, wait: Wait, ttl: float) -> None:
    """Reopening keeps every entry, and its deadline: no period starts again."""
    store.put("k", "v", ttl)
    wait(ttl - TICK)
    reopen(store)
    assert store.get("k") == "v"
    wait(TICK)
    reopen(store)
    assert store.get("k") is None


@suite.law(needs=["purge"])
def purge_keeps_live_entries(store: ExpiringStore, wait: Wait) -> None:
    """`purge` leaves every live entry as it was, even in its last moment."""
    store.put("k", "v", HOUR)
    wait(HOUR - TICK)
    store.purge()
    assert store.get("k") == "v"


@suite.law(ttl=ttls)
@pin(ttl=10.0)
def reading_extends_nothing(store: ExpiringStore, wait: Wait, ttl: float) -> None:
    """Using an entry does not give it more time."""
    store.put("k", "v", ttl)
    wait(ttl - TICK)
    store.get("k")
    wait(TICK)
    assert store.keys() == []


@suite.law(first=ttls, second=ttls)
@pin(first=10.0, second=HOUR)
@pin(first=HOUR, second=10.0)  # Keeping the later of two deadlines is wrong too.
def each_put_starts_its_own_period(
    store: ExpiringStore, wait: Wait, first: float, second: float
) -> None:
    """A `put` sets a new deadline, whether sooner or later, and also for an equal value."""
    store.put("k", "v", first)
    store.put("k", "v", second)
    wait(min(first, second))
    assert store.get("k") == ("v" if second > first else None)


@suite.law(about="both", text=texts)
@pin(text="a\nb")  # Two records, to a store that keeps one on each line.
def any_text_survives(store: ExpiringStore, text: str) -> None:
    """Any text can be a key or a value, and keys are compared exactly."""
    store.put(text[:LONGEST_ID], text, HOUR)
    reopen(store)
    assert store.get(text[:LONGEST_ID]) == text


@suite.law()
@pin(ttl=0.0)
def a_bad_ttl_spoils_nothing(store: ExpiringStore, ttl: float) -> None:
    """A `put` that refuses a bad `ttl` changes nothing, and one that takes it harms no other key.

    Is the old entry touched before the `ttl` has been looked at?
    """
    store.put("k", "v", HOUR)
    if not accepts(lambda: store.put("k", "refused", ttl)):
        assert store.get("k") == "v"


@suite.convention()
@pin(ttl=0.0)
@pin(ttl=math.nan)  # `if ttl <= 0` lets it through.
def refuses_a_bad_ttl(store: ExpiringStore, ttl: float) -> None:
    """A `ttl` that is not positive and finite raises `ValueError`.

    Every comparison with `nan` is false.
    """
    expect_refusal(lambda: store.put("k", "refused", ttl))


@suite.law(needs=["purge"])
def purge_erases_the_files(store: ExpiringStore, wait: Wait) -> None:
    """When `purge` returns, no file's name or bytes hold an expired or overwritten value.

    Backups, indexes, free pages and write-ahead logs all count.
    """
    store.put("k", marker(0), HOUR)
    wait(HOUR)
    store.purge()
    expect_gone(store, marker(0), stored_by=keep_for_an_hour)


check, tests = suite.check, suite.tests
