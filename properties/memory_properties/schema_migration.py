"""Kata 10: a file of another version is refused or migrated whole, and never guessed at.

The format is part of the contract, so the model is the file itself: the laws put one there with
`write_file`, and look at it with `read_file`. Their `store` is a program at version 2.
"""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Protocol

from hypothesis import strategies as st

from memory_properties.authoring import (
    State,
    Suite,
    accepts,
    any_of,
    expect_error,
    expect_refusal,
    pin,
    same,
)
from memory_properties.models.migrations import Migrations, effects
from memory_properties.models.state_files import Effect, Steps, decoded, encoded, unreadable_files
from memory_properties.models.states import TWINS, counted, histories, states
from memory_properties.strategies import json_objects

__all__ = ["StateFile", "check", "suite", "tests"]


class StateFile(Protocol):
    def __init__(self, directory: Path, version: int) -> None: ...
    def save(self, state: State) -> None: ...
    def load(self) -> State | None: ...
    def migrate(self, steps: Mapping[int, Callable[[State], State]]) -> None: ...


Read = Callable[[], bytes | None]
Write = Callable[[bytes], None]
UNCHANGED = "state.json must stay as it was:"

other_versions = st.sampled_from([1, 3, 0, 4])
#: Each is one small change away from a good file.
bad_files = st.sampled_from(unreadable_files(2))
next_saves = st.lists(states, max_size=1)


def wrapping(*numbers: int) -> dict[int, Callable[[State], State]]:
    """Step n wraps the state as {"v<n + 1>": state}, so the result shows which ran, and when."""
    return {number: Steps("wrap").working(number) for number in numbers}


suite = Suite(
    "schema_migration",
    StateFile,
    Migrations,
    needs=["save", "load"],
    regressions="memory_properties.regressions.schema_migration",
)


@suite.law(history=histories)
@pin(history=[{"n": 1}, {}])  # `state or None` takes an empty state for none.
def load_gives_the_last_save(store: StateFile, history: list[State]) -> None:
    """`load` gives the last state saved, reopened or not, or `None` if there is no file."""
    assert store.load() is None
    for state in history:
        store.save(state)
        assert same(store.load(), state)


@suite.law(about="values", state=json_objects)
@pin(state={"n": "é"})
def the_file_has_the_agreed_format(store: StateFile, read_file: Read, state: State) -> None:
    """Any state is written to state.json in the agreed format, and read from another writer's."""
    store.save(state)
    assert same(decoded(read_file()), {"schema_version": 2, "state": state}), "in state.json:"


@suite.convention()
@pin(data=None)
@pin(data=encoded(1, {}))  # It is tempting to refuse an old file at once.
def opening_changes_nothing(m: Migrations, data: bytes | None) -> None:
    """The constructor refuses nothing and changes nothing, whatever the file holds.

    How else could a program open an old file in order to migrate it?
    """
    before = {} if data is None else {"state.json": data}
    m.open() if data is None else m.write_file(data)
    after = {it.name: it.read_bytes() if it.is_file() else b"" for it in m.folder.iterdir()}
    assert after == before, "the files in the directory:"
    m.shut_down()  # Or the example would end with a `load`, which has laws of its own.


@suite.law(found=other_versions)
@pin(found=1)
@pin(found=3)  # A newer file is the one that has most to lose.
def other_versions_are_refused(
    store: StateFile, write_file: Write, read_file: Read, found: int
) -> None:
    """`load` and `save` refuse an older or a newer file, and leave its bytes alone.

    Does `save` look before it writes, also when nobody has called `load`?
    """
    write_file(before := encoded(found, {"n": 1}))
    expect_refusal(store.load)
    expect_refusal(lambda: store.save({"n": 2}))
    assert read_file() == before, UNCHANGED


@suite.law(data=bad_files)
@pin(data=b"")  # An empty file is damage, and not a fresh start.
def unreadable_files_are_refused(
    store: StateFile, write_file: Write, read_file: Read, data: bytes
) -> None:
    """`load` and `save` refuse a file that is not of the format, and leave its bytes alone.

    In Python, `True` is an `int` and `3.0 == 3`. And valid JSON need not be a dict.
    """
    write_file(data)
    expect_refusal(store.load)
    expect_refusal(lambda: store.save({"n": 1}))
    assert read_file() == data, UNCHANGED


@suite.law(needs=["migrate"], state=json_objects)
@pin(state={"n": 1})
def steps_run_in_order_once_each(store: StateFile, write_file: Write, state: State) -> None:
    """`migrate` applies just the steps from the file's version up to ours, in order, once each."""
    write_file(encoded(0, state))
    store.migrate(wrapping(2, 1, 0))  # One too many, and in the wrong order.
    assert same(store.load(), {"v2": {"v1": state}})


@suite.law(needs=["migrate"])
def needless_migrations_change_no_state(store: StateFile, write_file: Write) -> None:
    """If the file is absent or current, `load` gives the same after `migrate` as before."""
    accepts(lambda: store.migrate(wrapping(0, 1, 2)))
    assert store.load() is None
    write_file(encoded(2, {"n": 1}))
    accepts(lambda: store.migrate(wrapping(0, 1, 2)))
    assert same(store.load(), {"n": 1})


@suite.convention(needs=["migrate"])
def needless_migrations_do_nothing(store: StateFile, write_file: Write, read_file: Read) -> None:
    """If the file is absent or current, `migrate` runs no step and writes nothing."""
    write_file(before := encoded(2, {"n": 1}))
    store.migrate(wrapping(1, 2))
    assert read_file() == before, UNCHANGED


@suite.law(needs=["migrate"])
@pin(found=3)  # Steps lead forwards only.
@pin(found=0)  # The second of its two steps is missing.
def impossible_migrations_are_refused(
    store: StateFile, write_file: Write, read_file: Read, found: int
) -> None:
    """`migrate` refuses a newer file, an unreadable one and a missing step, and changes nothing."""
    write_file(before := encoded(found, {"n": 1}))
    expect_refusal(lambda: store.migrate(wrapping(0)))
    assert read_file() == before, UNCHANGED


@suite.law(needs=["migrate"])
def a_failed_step_changes_nothing(store: StateFile, write_file: Write, read_file: Read) -> None:
    """If a step raises, that error propagates, the file is unchanged, and a retry succeeds.

    A step may already have changed the dict that it was given.
    """
    write_file(before := encoded(0, {"n": 1}))
    steps = {**wrapping(0), 1: Steps("wrap").failing(RuntimeError)}
    expect_error(lambda: store.migrate(steps), RuntimeError)
    assert read_file() == before, UNCHANGED


@suite.law(
    needs=["migrate"],
    about="files",
    behind=st.integers(0, 2),
    history=histories,
    then=next_saves,
    effect=effects,
)
@pin(behind=2, history=[], then=[])  # Saving after each step leaves a version in between.
@pin(behind=0, history=TWINS, then=[])
def crash_at_any_point_keeps_state_consistent(
    m: Migrations, behind: int, history: list[State], then: list[State], effect: Effect = "wrap"
) -> None:
    """After a crash the file is wholly an old one or wholly the new, and `migrate` can run again.

    Do the data and its version change in one step, with nothing in between?
    """

    def recover() -> None:  # This runs on every state that a crash could leave on the disk.
        assert decoded(m.read_file()) in any_of(m.model.ever), "in state.json:"
        m.resume()

    m.start_behind(behind)
    m.tolerate_lost_writes()  # The next law is about those.
    m.crash_everywhere(m.run(history, effect), recover, again=m.run(then, effect))


@suite.law(
    needs=["migrate"], about="files", behind=st.integers(0, 2), history=histories, then=next_saves
)
@pin(behind=2, history=[], then=[])
@pin(behind=0, history=counted(2), then=[{"n": 1}])
def acknowledged_writes_survive(
    m: Migrations, behind: int, history: list[State], then: list[State]
) -> None:
    """What `save` or `migrate` wrote before it returned is still there after any crash.

    By the time each of them returns, is every change that it relies on durable?
    """

    def recover() -> None:
        assert decoded(m.read_file()) in any_of(m.model.durable), "in state.json:"
        m.resume()

    m.start_behind(behind)
    m.crash_everywhere(m.run(history), recover, again=m.run(then))


check, tests = suite.check, suite.tests
