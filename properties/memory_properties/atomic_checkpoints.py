"""Kata 8: a checkpoint is whole after any crash, and once acknowledged it stays."""

import base64
import json
import os
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, Protocol

from hypothesis import strategies as st
from hypothesis.stateful import rule

from memory_properties.authoring import (
    Example,
    Json,
    State,
    StoreRaised,
    Suite,
    VersionedMachine,
    Violation,
    add_common_laws,
    pin,
    same,
    show,
    step,
    stopped_clock,
)
from memory_properties.crash.folders import holds_sqlite
from memory_properties.strategies import AWKWARD_JSON, AWKWARD_TEXT, json_objects

__all__ = ["Checkpointer", "check", "tests"]


class Checkpointer(Protocol):
    def __init__(self, directory: Path) -> None: ...
    def save(self, state: dict[str, Json]) -> None: ...
    def load(self) -> dict[str, Json] | None: ...


CONSISTENT = "crash_at_any_point_keeps_state_consistent"
ACKNOWLEDGED = "acknowledged_saves_survive"
FAULTS = "failed_writes_are_never_acknowledged"
MOST_FILES, MIB = 8, 2**20
UNCHANGED_ROW = (
    "Saving an equal state after a kill was not checked: SQLite may not sync an unchanged row."
)
NOT_JSON: list[Any] = [object(), b"bytes", {1}]


def sized(size: int, number: int = 0) -> State:
    """A state that compression will not shrink much, and that differs throughout from others."""
    return {"n": number, "text": base64.b64encode(Random(number).randbytes(size * 3 // 4)).decode()}


def counted(count: int) -> list[State]:
    return [{"n": number} for number in range(count)]


#: Of one length and different at both ends, so that a mixture of the two is neither.
TWINS: list[State] = [{"a": number, "z": number} for number in range(2)]

states = json_objects | st.builds(sized, st.sampled_from([10, 600, 9_000]), st.integers(0, 3))
next_calls = st.lists(st.none() | states, max_size=2)
histories = st.lists(states, min_size=1, max_size=3)


class Checkpoints(VersionedMachine[Checkpointer, State | None]):
    """The model is the last acknowledged state, and those in flight since."""

    def __init__(self, example: Example) -> None:
        super().__init__(example, None)

    @rule(state=states)
    @step
    def save(self, state: State) -> None:
        with self.writing(lambda _: state):
            self.store.save(state)

    @rule()
    @step
    def load(self) -> None:
        law = self.example.law.name
        may_lose_saves = law == CONSISTENT or (law == FAULTS and not self.can_rely_on(ACKNOWLEDGED))
        self.observe(self.store.load(), or_older=may_lose_saves)

    @rule(bad=st.sampled_from(NOT_JSON))
    @step
    def save_bad_state(self, bad: Any, depth: int = 0) -> None:
        if self.is_checking("bad_states_are_refused"):
            state: State = {"a": "x" * 10_000 * depth, "b": [{"c": bad}] if depth else bad}
            self.expect_error(lambda: self.store.save(state), TypeError, ValueError)

    @rule(state=states, choice=st.integers(0, 999))
    def crash_while_saving(self, state: State, choice: int) -> None:
        if self.is_checking(CONSISTENT) and self.is_checking(ACKNOWLEDGED):
            self.crash_once(partial(self.save, state), choice)

    @rule()
    def reopen(self) -> None:
        super().reopen()

    def assert_matches_model(self) -> None:
        self.load()

    def save_all(self, history: Sequence[State]) -> None:
        for state in history:
            self.save(state)

    def resume(self) -> None:
        """Saving again shows what a crash left in the way: a torn tail, a draft, a lock."""
        self.load()
        self.save({"z": 1})
        self.reopen()
        self.load()

    def crash_while_saving_all(
        self, history: Sequence[State], then: Sequence[State | None]
    ) -> None:
        """Crash while saving `history`, and again during `then`, in which None is a load."""

        def again() -> None:
            for state in then:
                self.load() if state is None else self.save_after_a_crash(state)

        self.crash_everywhere(partial(self.save_all, history), self.resume, again if then else None)

    def save_after_a_crash(self, state: State) -> None:
        # SQLite commits an unchanged row without a write or a sync, and no setting alters that.
        if any(same(state, it) for it in self.model.visible) and holds_sqlite(self.folder):
            self.note(UNCHANGED_ROW)
            state = {"again": state}
        self.save(state)


suite = Suite("atomic_checkpoints", Checkpointer, Checkpoints, needs=["save", "load"])


@suite.law(history=histories)
@pin(history=[{"n": 0}, {"n": 1}, {"n": 0}])
@pin(history=[{"a": 1, "b": {"c": 1}}, {"b": {}}, {}])
@pin(history=[{"n": 1}, {"n": True}, {"n": 1.0}, {"n": 0}, {"n": False}, {"n": None}])
@pin(history=counted(13))
@pin(history=[sized(100), sized(5_000, 1), sized(70_000, 2), sized(2_200_000, 3), {"n": 4}])
def load_gives_the_last_save(m: Checkpoints, history: list[State]) -> None:
    """`load` gives the last state saved, whatever its size, or `None` if there never was one."""
    m.load()
    for state in history:
        m.save(state)
        m.load()


@suite.law(history=histories)
@pin(history=[{}, {"n": 1}, {"n": True}, {}])
@pin(history=[sized(1_200_000), {"n": 1}, sized(70_000, 2)])
@pin(history=counted(13))
def survives_reopening(m: Checkpoints, history: list[State]) -> None:
    """A new instance on the same directory loads the same state, and can go on saving."""
    m.reopen()
    m.load()
    for state in history:
        m.save(state)
        m.reopen()
        m.load()
    for state in history[:3]:  # A new instance may be asked to save before it has loaded.
        m.reopen()
        m.save(state)
    m.reopen()


@suite.law(about="values", state=json_objects)
@pin(state={"values": AWKWARD_JSON})
@pin(state={text: text for text in AWKWARD_TEXT})
@pin(state=dict.fromkeys(("state", "data", "version", "seq", "checksum", "crc", "id")))
def any_json_survives(m: Checkpoints, state: State) -> None:
    """Every state comes back exactly, whatever text and numbers it holds."""
    m.save(state)
    m.load()
    m.reopen()


@suite.law()
@pin(history=[{"n": number} for number in (5, 9, 1, 7, 3, 8, 2, 6, 0, 4, 11, 10)])
def saves_at_one_instant_keep_their_order(m: Checkpoints, history: list[State]) -> None:
    """The later of two saves wins, even if the clock and the files' times say the same for both.

    Does anything but the order of the calls decide which checkpoint is the latest?
    """
    m.log("# the clock stands still")
    with stopped_clock():
        for state in history:
            m.save(state)
            m.load()
            if m.can_reopen:
                instant = m.folder.parent.stat().st_mtime
                for path in m.files():
                    os.utime(m.folder / path, (instant, instant))
                m.open()
                m.load()


@suite.law()
def bad_states_are_refused(m: Checkpoints) -> None:
    """A state that is not Json raises `TypeError` or `ValueError`, and the previous one stays.

    Has anything been changed by the time that the bad value is reached?
    """
    for number, bad in enumerate(NOT_JSON):
        for depth in (0, 1):
            m.save_bad_state(bad, depth)
            m.load()
            m.reopen()
            m.load()
            m.save_bad_state(bad, depth)
            m.save({"n": number})


@suite.law(history=histories, then=next_calls)
@pin(history=TWINS, then=[])
@pin(history=[{"a": "é", "b": 1}, sized(9_000), {"a": 2, "b": 2}], then=[None, {"n": 3}])
def crash_at_any_point_keeps_state_consistent(
    m: Checkpoints, history: list[State], then: list[State | None]
) -> None:
    """After a crash at any point, `load` gives a whole state that was saved, or `None`.

    Is there a moment at which the only copy is incomplete, or not yet on the disk?
    """
    m.crash_while_saving_all(history, then)


@suite.law(history=histories, then=next_calls)
@pin(history=counted(2), then=[])
@pin(history=[{"n": 0}], then=[{"n": 1}])
@pin(history=counted(2), then=[None, {"n": 1}])
@pin(history=[sized(9_000), {"a": "é"}, sized(600, 2)], then=[{"n": 3}])
@pin(history=counted(105), then=[])
@pin(history=[sized(MIB)], then=[])  # Just over a whole number of chunks, of any usual size.
@pin(history=[sized(100_000, number) for number in range(20)], then=[])
def acknowledged_saves_survive(
    m: Checkpoints, history: list[State], then: list[State | None]
) -> None:
    """After a crash, `load` gives the last state whose `save` returned, or one in flight.

    By the time `save` returns, is every change that it relies on durable?
    """
    m.crash_while_saving_all(history, then)


@suite.law(before=st.lists(states, max_size=2), state=states, retry=st.booleans())
@pin(before=[{"n": 0}], state={"n": 1}, retry=False)
@pin(before=[], state={"n": 1}, retry=True)
@pin(before=counted(2), state=sized(9_000), retry=True)
def failed_writes_are_never_acknowledged(
    m: Checkpoints, before: list[State], state: State, retry: bool
) -> None:
    """If a write or a sync fails, `save` raises and spoils nothing, or still makes it durable.

    A write may take only some of its bytes, and after a failed sync a second one proves nothing.
    """

    def script() -> None:
        m.save_all(before)
        for _ in range(1 + retry):
            try:
                with m.expecting_errors():
                    return m.save(state)
            except StoreRaised as raised:
                if not (m.faulty or raised.is_rejection):
                    raise
                m.log(f"# raised {type(raised.error).__name__}")

    m.crash_with_faults(script, m.load if retry else m.resume)


@suite.law(saves=st.integers(1, 3), seed=st.integers(0, 999), keep_length=st.booleans())
@pin(saves=1, seed=0, keep_length=False)
@pin(saves=3, seed=1, keep_length=True)
def damage_is_not_emptiness(m: Checkpoints, saves: int, seed: int, keep_length: bool) -> None:
    """If every file has been replaced with random bytes, opening or `load` raises.

    An agent that is told "nothing saved" starts afresh, and saves over what might be rescued.
    """
    m.save_all(counted(saves))
    noise = Random(seed)
    m.damage(lambda data: noise.randbytes(max(64, len(data) * keep_length)))
    m.log("# every file is replaced with random bytes")
    m.require(True, str)
    try:
        with m.expecting_errors():
            m.open()
            got = m.store.load()
    except StoreRaised:
        with suppress(StoreRaised):
            m.shut_down()
    else:
        raise Violation(f"expected an error    got {show(got)}")


@suite.law()
@pin(saves=12, size=10, between="nothing")
@pin(saves=12, size=10, between="refusal")
@pin(saves=12, size=10, between="reopening")
@pin(saves=40, size=100_000, between="nothing")
@pin(saves=14, size=500_000, between="nothing")
@pin(saves=20, size=250_000, between="reopening")
@pin(saves=2, size=10, between="kills")
def nothing_piles_up(m: Checkpoints, saves: int, size: int, between: str) -> None:
    """After any history, a closed store holds at most 8 files, and 1 MiB plus 8 states.

    Who removes old checkpoints, and the drafts of a process that was killed?
    """

    def save_and_measure() -> None:
        m.save(sized(size, saves))
        files = m.files()
        total = sum(map(len, files.values()))
        limit = MIB + 8 * max(len(json.dumps(state)) for state in m.model.ever)
        m.require(len(files) <= MOST_FILES, lambda: f"left {len(files)} files: {show([*files])}")
        m.require(total <= limit, lambda: f"left {total:,} bytes, and {limit:,} are allowed")

    for number in range(1, saves):
        m.save(sized(size, number))
        if between == "refusal":
            with suppress(StoreRaised), m.expecting_errors():
                m.store.save({"bad": NOT_JSON[1]})
        elif between == "reopening":
            m.reopen()
    if between == "kills":
        m.crash_in_a_row(lambda: m.save(sized(size, 0)), save_and_measure)
    else:
        save_and_measure()


def tour(m: Checkpoints, name: str, value: str) -> None:
    with m.mounted():
        m.save({name: [value], "id": name, "nested": {"list": [value]}})


add_common_laws(
    suite,
    tour,
    moves=[
        lambda m, n: m.save({"n": n}),
        lambda m, _: m.save({"n": 0}),
        lambda m, _: m.save_bad_state(NOT_JSON[1]),
        lambda m, _: m.load(),
    ],
)
check, tests = suite.check, suite.tests
