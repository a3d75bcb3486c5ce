"""Kata 7: an entry lasts exactly as long as it was given, and a purge really removes it."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Protocol

from hypothesis import strategies as st
from hypothesis.stateful import rule

from memory_properties.authoring import (
    Example,
    Id,
    Machine,
    Suite,
    Text,
    add_common_laws,
    expect_gone,
    pin,
    step,
    varied,
)
from memory_properties.canaries import marker, markers_in
from memory_properties.strategies import (
    AWKWARD_TEXT,
    LONG_TEXT,
    LONGEST_ID,
    LOOKALIKES,
    family_ids,
    id_families,
    marked_texts,
    texts,
)

__all__ = ["ExpiringStore", "check", "tests"]


class ExpiringStore(Protocol):
    def __init__(self, directory: Path, clock: Callable[[], float]) -> None: ...
    def put(self, key: str, value: str, ttl: float) -> None: ...
    def get(self, key: str) -> str | None: ...
    def keys(self) -> list[str]: ...
    def purge(self) -> None: ...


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
class Entry:
    value: str
    deadline: float
    purged: bool = False
    read: bool = False


class Expiry(Machine[ExpiringStore]):
    """The model keeps each key's last value and deadline for ever, and looks at the clock."""

    def __init__(self, example: Example) -> None:
        super().__init__(example)
        self.clock = Clock()
        self.slack = self.options.clock_slack
        self.model: dict[str, Entry] = {}
        self.markers: set[str] = set()

    def open(self) -> None:
        self.construct(self.clock)

    def is_live(self, key: str) -> bool | None:
        """None when either answer is acceptable."""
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
            self.model[key] = Entry(value, self.clock.now + ttl)
            self.markers |= markers_in(value)

    @rule(key=names, ttl=st.sampled_from(BAD_TTLS))
    @step
    def put_with_a_bad_ttl(self, key: Id, ttl: float) -> None:
        if self.is_checking("refuses_a_bad_ttl"):
            self.expect_refusal(partial(self.store.put, key, "refused", ttl))

    @rule(key=names)
    @step
    def get(self, key: Id) -> None:
        got, live = self.store.get(key), self.is_live(key)
        visible = got is not None if live is None else live
        self.expect(got, self.model[key].value if visible else None)
        if visible:
            self.model[key].read = True

    @rule()
    @step
    def keys(self) -> None:
        got = self.store.keys()
        either = [key for key in self.model if self.is_live(key) is None]
        listed = [key for key in either if isinstance(got, list) and key in got]
        self.expect_any_order(got, [*filter(self.is_live, self.model), *listed])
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
            expect_gone(
                self, self.markers - markers_in(kept), lambda m, it: m.put("k", it, TEN_YEARS)
            )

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


suite = Suite("retention_expiry", ExpiringStore, Expiry, needs=["put"])


@suite.law(needs=["get", "keys"])
def reads_back_what_was_put(m: Expiry) -> None:
    """While its time lasts an entry is returned by `get` and listed once by `keys`."""
    m.get("k")
    m.keys()
    m.put("k", "v", HOUR)
    m.put("j", "", HOUR)
    m.get("missing")


@suite.law(ttl=ttls, first=st.sampled_from(["get", "keys"]))
@pin(ttl=10.0, first="get")
@pin(ttl=10.0, first="keys")
@pin(ttl=TICK, first="get")
@pin(ttl=1.5, first="keys")
@pin(ttl=HOUR, first="get")
@pin(ttl=TEN_YEARS, first="keys")
@pin(ttl=10.0, first="get", at_zero=True)
def expires_exactly_on_time(m: Expiry, ttl: float, first: str, at_zero: bool = False) -> None:
    """An entry is visible exactly while `clock() < written + ttl`, whether purged or not."""
    if at_zero:
        m.clock.start = m.clock.now = 0.0
        m.log("# the clock starts at 0.0")
    m.put("k", "v", ttl)
    m.wait_for("k")
    if first == "get":
        m.get("k")
    m.assert_matches_model()
    m.put("j", "v", ttl)
    m.wait_for("j", early=True)


@suite.law(ttl=ttls)
@pin(ttl=10.5)
@pin(ttl=HOUR)
@pin(ttl=TEN_YEARS)
@pin(ttl=HOUR, churn=300)
def survives_reopening(m: Expiry, ttl: float, churn: int = 0) -> None:
    """Reopening keeps every entry, and its deadline: no period starts again."""
    m.put("k", "v", ttl)
    for number in range(churn):  # A log is compacted, or goes on in more files than sort by name.
        m.put("busy", f"v{number}" * 100, TEN_YEARS)
    m.reopen()
    m.put("j", "w", TEN_YEARS)
    m.wait_for("k", early=True)
    m.reopen()
    m.assert_matches_model()
    m.wait_for("k")
    m.reopen()


@suite.law(needs=["purge"])
@pin(count=0)
@pin(count=2)
@pin(count=260)
def purge_keeps_live_entries(m: Expiry, count: int) -> None:
    """`purge` leaves every live entry as it was, even in its last moment, and even hundreds."""
    for number in range(count):
        m.put(f"k{number}", f"v{number}", 2 * HOUR if number % 2 or number > 50 else HOUR)
    m.wait_for("k1", early=True)
    m.purge()
    m.keys()
    m.put("later", "v", HOUR)
    m.reopen()
    m.assert_matches_model()
    m.wait_for("k1")
    m.purge()


@suite.law(ttl=ttls, read=st.sampled_from(["get", "keys", "purge"]))
@pin(ttl=10.0, read="get")
@pin(ttl=HOUR, read="get")
@pin(ttl=HOUR, read="keys")
@pin(ttl=HOUR, read="purge")
def reading_extends_nothing(m: Expiry, ttl: float, read: str) -> None:
    """Using an entry does not give it more time."""
    m.put("k", "v", ttl)
    m.wait_for("k", early=True)
    getattr(m, read)(*["k"] if read == "get" else [])
    m.wait_for("k")
    m.keys()
    m.purge()


@suite.law(first=ttls, pause=st.just(0.0) | ttls, second=ttls, value=st.sampled_from("vw"))
@pin(first=10.0, pause=5.0, second=10.0, value="w")
@pin(first=HOUR, pause=HOUR / 2, second=HOUR, value="v")
@pin(first=HOUR, pause=0.0, second=10.0, value="w")
@pin(first=HOUR, pause=1.0, second=10.0, value="v")
@pin(first=10.0, pause=0.0, second=HOUR, value="v")
@pin(first=10.0, pause=20.0, second=HOUR, value="v")
def each_put_starts_its_own_period(
    m: Expiry, first: float, pause: float, second: float, value: str
) -> None:
    """A `put` sets a new deadline, whether sooner or later, and also for an equal value."""
    m.put("k", "v", first)
    m.wait(pause)
    m.put("k", value, second)
    m.wait_for("k", early=True)
    m.purge()  # The first deadline must not take the second value with it,
    m.reopen()
    m.put("j", "v", first)
    m.put("j", value, second)
    m.assert_matches_model()
    m.wait_for("j")  # nor may the first value come back when the second expires.
    m.reopen()
    m.assert_matches_model()
    m.purge()


@suite.law(about="both", items=id_families() | st.lists(texts, min_size=1, max_size=2))
@pin(items=AWKWARD_TEXT)
@pin(items=[LONG_TEXT])
@pin(items=LOOKALIKES)
@pin(items=["", *["busy"] * 130])  # A log is compacted, and "" may pass for a deletion.
def any_text_survives(m: Expiry, items: list[str]) -> None:
    """Any text can be a key or a value, and keys are compared exactly."""
    for text in items:
        key = text[:LONGEST_ID]
        m.get(key)  # A miss must stay a miss, and not fall back on a similar key.
        m.put(key, text, HOUR)
    m.purge()
    m.reopen()


@suite.law()
@pin(bad=BAD_TTLS)
def refuses_a_bad_ttl(m: Expiry, bad: list[float]) -> None:
    """A `ttl` that is not positive and finite raises `ValueError`, and changes nothing.

    Every comparison with `nan` is false.
    """
    m.put("k", "v", HOUR)
    for ttl in bad:
        m.put_with_a_bad_ttl("new", ttl)
        m.put_with_a_bad_ttl("k", ttl)
    m.get("new")
    m.assert_matches_model()
    m.reopen()


@suite.law(needs=["purge"])
@pin(count=1, then="expire")
@pin(count=1, then="overwrite")
@pin(count=1, then="expire agree")
@pin(count=1, then="expire reopen")
@pin(count=1, then="overwrite reopen")
@pin(count=3, then="expire overwrite", live=1)
@pin(count=3, then="purge expire", live=1)
@pin(count=1, then="almost purge expire")
@pin(count=1, then="purge overwrite")
@pin(count=1, then="overwrite", padding=100)  # Too long for the new value to cover it.
@pin(count=1, then="purge overwrite", padding=100)
@pin(count=1, then="overwrite", padding=70_000)  # It fills a file, and the next is begun.
@pin(count=1, then="overwrite reopen", padding=70_000)
@pin(count=1, then="expire", live=60)  # So little to gain that it may seem not worth a rewrite.
@pin(count=510, then="expire", live=1)
def purge_erases_the_files(
    m: Expiry, count: int, then: str, padding: int = 0, live: int = 0
) -> None:
    """When `purge` returns, no file's name or bytes hold an expired or overwritten value.

    Backups, indexes, free pages and write-ahead logs all count.
    """
    for number in range(live):
        m.put(f"live{number}", "v" * 20, TEN_YEARS)
    for number in range(count):
        value = (marker(2) + " ") * 500 if number == 2 else marker(number) + "x" * padding
        m.put(f"k{number}", value, HOUR)
    for action in then.split():
        if action == "overwrite":
            m.put("k0", "new", HOUR)
        elif action in ("expire", "almost"):
            m.wait_for("k0", early=action == "almost")
        else:
            getattr(m, action)()
    m.purge()


def tour(m: Expiry, name: str, value: str) -> None:
    m.get(name)
    m.put(name, "old", 10.0)
    m.wait_for(name)
    m.purge()
    m.put(name, value, HOUR)


add_common_laws(
    suite,
    tour,
    moves=[
        lambda m, n: m.put("k", varied(m, n), HOUR),
        lambda m, n: m.put("k", varied(m, n), 2 * HOUR),
        lambda m, _: m.get("k"),
        lambda m, _: m.keys(),
        lambda m, _: m.wait(HOUR),
        lambda m, _: m.purge(),
    ],
)
check, tests = suite.check, suite.tests
