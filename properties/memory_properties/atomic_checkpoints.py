"""Kata 8: a checkpoint is whole after any crash, and once acknowledged it stays.

The laws about crashes take the machine `m` in place of a store, since they need its model: that is
put back to what it was at the moment of each crash. Start at `acknowledged_saves_survive`.
"""

import json
from collections.abc import Callable, Sequence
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
    accepts,
    any_of,
    expect_error,
    pin,
    reopen,
    same,
    show,
    step,
    stopped_clock,
)
from memory_properties.models.rich_values import RICH_VALUES, Point, forms_of
from memory_properties.models.states import (
    ACKNOWLEDGED,
    CONSISTENT,
    MIB,
    TWINS,
    counted,
    histories,
    sized,
    states,
)
from memory_properties.strategies import json_objects

__all__ = ["Checkpointer", "check", "suite", "tests"]


class Checkpointer(Protocol):
    def __init__(self, directory: Path) -> None: ...
    def save(self, state: dict[str, Json]) -> None: ...
    def load(self) -> dict[str, Json] | None: ...


NOT_JSON: list[Any] = [object(), b"bytes", {1}]

#: A state stands for saving it, and `None` for a load.
Calls = Sequence[State | None]
next_calls = st.lists(st.none() | states, max_size=2)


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
        self.observe(self.store.load(), or_older=self.model.may_lose_writes)

    @rule(bad=st.sampled_from(NOT_JSON))
    @step(only_in="bad_states_are_refused")
    def save_bad_state(self, bad: Any, depth: int = 0) -> None:
        state: State = {"a": "x" * 10_000 * depth, "b": [{"c": bad}] if depth else bad}
        expect_error(lambda: self.store.save(state), TypeError, ValueError)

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

    def carry_on(self) -> None:
        """Saving again shows what a crash left in the way: a torn tail, a draft, a lock."""
        self.save({"z": 1})
        self.reopen()
        self.load()

    def despite_faults(self, saves: Callable[[], None]) -> None:
        """While the disk is failing, a save may raise."""
        try:
            with self.expecting_errors():
                saves()
        except StoreRaised as raised:
            if not (self.faulty or raised.is_rejection):
                raise
            self.log(f"# raised {type(raised.error).__name__}")

    def next_run(self, calls: Calls) -> Callable[[], None] | None:
        """What the program does after a crash, during which it is crashed a second time."""

        def run() -> None:
            for state in calls:
                if state is None:
                    self.load()
                elif state in any_of(self.model.visible) and self.skips_equal_writes():
                    self.save({"again": state})
                else:
                    self.save(state)

        return run if calls else None


suite = Suite(
    "atomic_checkpoints",
    Checkpointer,
    Checkpoints,
    needs=["save", "load"],
    regressions="memory_properties.regressions.atomic_checkpoints",
)


@suite.law(history=histories)
@pin(history=[{"n": 1}, {}])  # `state or None` takes an empty state for none.
def load_gives_the_last_save(store: Checkpointer, history: list[State]) -> None:
    """`load` gives the last state saved, whatever its size, or `None` if there never was one."""
    assert store.load() is None
    for state in history:
        store.save(state)
        assert same(store.load(), state)


@suite.law(history=histories)
@pin(history=counted(2))
def survives_reopening(store: Checkpointer, history: list[State]) -> None:
    """A new instance on the same directory loads the same state, and can go on saving."""
    for state in history:
        store.save(state)
        reopen(store)
        assert same(store.load(), state)


@suite.law(about="values", state=json_objects)
@pin(state={"n": 2**53 + 1})  # No float holds it.
def any_json_survives(store: Checkpointer, state: State) -> None:
    """Every state comes back exactly, whatever text and numbers it holds."""
    store.save(state)
    reopen(store)
    assert same(store.load(), state)


@suite.law()
def saves_at_one_instant_keep_their_order(new_store: Callable[[], Checkpointer]) -> None:
    """The later of two saves wins, even if the clock and the files' times say the same for both.

    Does anything but the order of the calls decide which checkpoint is the latest?
    """
    with stopped_clock():
        store = new_store()
        store.save({"n": 9})
        store.save({"n": 1})
        assert store.load() == {"n": 1}, "the clock has stood still"


@suite.law(value=st.sampled_from(RICH_VALUES))
@pin(value=b"bytes")  # `json.dumps(default=str)` takes it, and gives back "b'bytes'".
@pin(value=Point(1, 2))  # A serialiser may write a class that it then refuses to read.
def what_save_accepts_load_gives_back(store: Checkpointer, value: Any) -> None:
    """A state that is not Json is refused and the previous one stays, or else `load` gives it back.

    Has anything been changed by the time that the odd value is reached? Can it be read again?
    """
    store.save({"n": 0})
    is_saved = accepts(lambda: store.save({"n": value}))
    reopen(store)
    assert store.load() in any_of({"n": it} for it in (forms_of(value) if is_saved else [0]))


@suite.convention(bad=st.sampled_from(NOT_JSON))
@pin(bad=b"bytes")
def bad_states_are_refused(store: Checkpointer, bad: Any) -> None:
    """A state that is not Json raises `TypeError` or `ValueError`."""
    expect_error(lambda: store.save({"n": bad}), TypeError, ValueError)


@suite.law(about="files", history=histories, then=next_calls)
@pin(history=TWINS, then=[])
def crash_at_any_point_keeps_state_consistent(
    m: Checkpoints, history: list[State], then: Calls
) -> None:
    """After a crash at any point, `load` gives a whole state that was saved, or `None`.

    Is there a moment at which the only copy is incomplete, or not yet on the disk?
    """

    def recover() -> None:  # This runs on every state that a crash could leave on the disk.
        assert m.store.load() in any_of(m.model.ever)
        m.carry_on()

    m.tolerate_lost_writes()  # The next law is about those.
    m.crash_everywhere(lambda: m.save_all(history), recover, m.next_run(then))


@suite.law(about="files", history=histories, then=next_calls)
@pin(history=counted(2), then=[])
@pin(history=[{"n": 0}], then=[{"n": 1}])  # The second run must sync what the first left unsynced.
def acknowledged_saves_survive(m: Checkpoints, history: list[State], then: Calls) -> None:
    """After a crash, `load` gives the last state whose `save` returned, or one in flight.

    By the time `save` returns, is every change that it relies on durable?
    """

    def recover() -> None:
        assert m.store.load() in any_of(m.model.durable)
        m.carry_on()

    m.crash_everywhere(lambda: m.save_all(history), recover, m.next_run(then))


@suite.law(about="files", before=st.lists(states, max_size=3), state=states, retry=st.booleans())
@pin(before=counted(2), state={"n": 2}, retry=False)
@pin(before=[], state={"n": 1}, retry=True)  # A retry may take the failed save for done.
def failed_writes_are_never_acknowledged(
    m: Checkpoints, before: list[State], state: State, retry: bool
) -> None:
    """If a write or a sync fails, `save` raises and spoils nothing, or still makes it durable.

    A write may take only some of its bytes, and after a failed sync a second one proves nothing.
    """

    def save_on_a_failing_disk() -> None:
        m.save_all(before)
        m.despite_faults(partial(m.save, state))

    def save_again() -> None:
        """On the same instance, which may have moved on as if the failed save had worked."""
        m.despite_faults(partial(m.save, state if retry else {"n": "next"}))

    def recover() -> None:
        allowed = m.model.ever if m.model.may_lose_writes else m.model.visible
        assert m.store.load() in any_of(allowed)
        if not retry:
            m.carry_on()

    if not m.can_rely_on(ACKNOWLEDGED):
        m.tolerate_lost_writes()
    goes_on = retry or m.can_rely_on(CONSISTENT)
    m.crash_with_faults(save_on_a_failing_disk, recover, then=save_again if goes_on else None)


@suite.law(
    about="files", saves=st.integers(1, 3), seed=st.integers(0, 999), keep_length=st.booleans()
)
@pin(saves=1, seed=0, keep_length=False)
@pin(saves=3, seed=1, keep_length=True)  # A check of the size alone finds nothing wrong.
def damage_is_not_emptiness(m: Checkpoints, saves: int, seed: int, keep_length: bool) -> None:
    """If every file has been replaced with random bytes, opening or `load` raises.

    An agent that is told "nothing saved" starts afresh, and saves over what might be rescued.
    """

    def open_and_load() -> None:
        m.open()
        m.store.load()

    m.save_all(counted(saves))
    noise = Random(seed)
    m.damage(lambda data: noise.randbytes(max(64, len(data) * keep_length)))
    m.log("# every file is replaced with random bytes")
    expect_error(open_and_load)
    with suppress(StoreRaised):
        m.shut_down()


@suite.convention(about="files")
@pin(saves=12, size=10)  # Too many files.
@pin(saves=40, size=100_000)  # Too many bytes.
def nothing_piles_up(m: Checkpoints, saves: int, size: int) -> None:
    """After any history, a closed store holds at most 8 files, and 1 MiB plus 8 states.

    Who removes old checkpoints, and the drafts of a process that was killed?
    """
    for number in range(saves):
        m.save(sized(size, number + 1))
    assert_little_is_left(m)


def assert_little_is_left(m: Checkpoints) -> None:
    files = m.files()
    assert len(files) <= 8, f"left {len(files)} files: {show([*files])}"
    total = sum(map(len, files.values()))
    limit = MIB + 8 * max(len(json.dumps(state)) for state in m.model.ever)
    assert total <= limit, f"left {total:,} bytes, and {limit:,} are allowed"


check, tests = suite.check, suite.tests
