"""Kata 12: artifacts are written once and referred to, and change together with the state.

After a crash several contents are possible. Each read rules some out, and one must be left.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Protocol, TypeAlias, TypedDict

from hypothesis import strategies as st
from hypothesis.stateful import rule

from memory_properties.authoring import (
    Example,
    Id,
    State,
    Suite,
    VersionedMachine,
    any_of,
    expect_error,
    in_order,
    pin,
    reopen,
    same,
    step,
    stopped_clock,
)
from memory_properties.models.states import (
    ACKNOWLEDGED,
    CONSISTENT,
    KIB,
    MIB,
    histories,
    noise,
    sized,
    states,
)
from memory_properties.strategies import family_ids, id_families, recurring

__all__ = ["Workspace", "check", "suite", "tests"]

Attach: TypeAlias = dict[str, bytes | None]


class Workspace(Protocol):
    def __init__(self, directory: Path) -> None: ...
    def save(self, state: State, attach: Mapping[str, bytes | None] | None = None) -> None: ...
    def load(self) -> State | None: ...
    def names(self) -> list[str]: ...
    def read(self, name: str) -> bytes: ...


class Content(TypedDict):
    state: State | None
    artifacts: dict[str, bytes]


contents = st.one_of(
    st.sampled_from([b"a", b"b", b"", None]), st.binary(max_size=8), st.just(9_000).map(noise)
)
attachments = st.dictionaries(st.sampled_from("abc"), recurring(contents), max_size=3)
changes = st.lists(attachments, min_size=1, max_size=3)


class Workspaces(VersionedMachine[Workspace, Content]):
    """The model is one value, state and artifacts together, which each save replaces."""

    def __init__(self, example: Example) -> None:
        super().__init__(example, Content(state=None, artifacts={}))

    @rule(
        state=states,
        attach=st.none() | st.dictionaries(family_ids("name"), recurring(contents), max_size=3),
    )
    @step
    def save(self, state: State, attach: Attach | None = None) -> None:
        named = {self.stand_ins.swap("ids", name): it for name, it in (attach or {}).items()}

        def change(old: Content) -> Content:
            merged = {**old["artifacts"], **named}
            return Content(
                state=state, artifacts={k: v for k, v in merged.items() if v is not None}
            )

        with self.writing(change):
            self.store.save(state, *([] if attach is None else [named]))

    @rule()
    @step
    def load(self) -> None:
        self.observe_part(self.store.load(), lambda it: it["state"])

    @rule()
    @step
    def names(self) -> None:
        self.observe_part(in_order(self.store.names()), lambda it: sorted(it["artifacts"]))

    @rule(name=family_ids("name"))
    @step
    def read(self, name: Id) -> None:
        if len({name in it["artifacts"] for it in self.model.visible}) > 1:
            self.names()  # A crash has left open whether it exists.
        if name in self.model.visible[0]["artifacts"]:
            with self.expecting_errors():  # The name was accepted, so no error is a refusal of it.
                content = self.store.read(name)
            self.observe_part(content, lambda it: it["artifacts"][name])
        else:
            expect_error(partial(self.store.read, name), KeyError)

    @rule(state=states, attach=attachments, choice=st.integers(0, 999))
    def crash_while_saving(self, state: State, attach: Attach, choice: int) -> None:
        if self.is_checking(CONSISTENT) and self.is_checking(ACKNOWLEDGED):
            self.assert_matches_model()
            self.crash_once(partial(self.save, state, attach), choice)

    @rule()
    def reopen(self) -> None:
        super().reopen()

    def assert_matches_model(self) -> None:
        self.load()
        self.read_all()

    def read_all(self) -> None:
        self.names()
        for name in dict.fromkeys(name for it in self.model.ever for name in it["artifacts"]):
            self.read(name)

    def save_all(self, history: Sequence[Attach]) -> None:
        for number, attach in enumerate(history):
            self.save({"n": number}, attach)

    def carry_on_from(self, state: State | None, attach: Attach | None) -> None:
        """The artifacts must be those that were saved with `state`, and the next save must hold."""
        self.observe_part(state, lambda it: it["state"])
        self.read_all()
        self.save({"z": 1}, attach)
        self.reopen()
        self.assert_matches_model()

    def next_run(
        self, history: Sequence[Attach], attach: Attach | None
    ) -> Callable[[], None] | None:
        """It saves the last state again, and is crashed in turn. For `None` there is none."""

        def run() -> None:
            state: State = {"n": len(history) - 1}
            self.save({"again": state} if self.skips_equal_writes() else state, attach)

        return None if attach is None else run


suite = Suite(
    "large_artifacts",
    Workspace,
    Workspaces,
    needs=["save", "load"],
    regressions="memory_properties.regressions.large_artifacts",
)


@suite.law(about="values", history=histories)
@pin(history=[{"n": 1}, {}])  # `state or None` takes an empty state for none.
def load_gives_the_last_save(store: Workspace, history: list[State]) -> None:
    """`load` gives the last state saved, reopened or not, or `None` if there never was one."""
    assert store.load() is None
    for state in history:
        store.save(state)
        assert same(store.load(), state)


@suite.law(needs=["names", "read"], history=changes)
@pin(history=[{"a": b"1"}, {"b": b""}])  # `if not content` takes empty content for a removal.
@pin(history=[{"a": b"1", "b": b"1"}, {"a": None}])  # The content is still needed.
def artifacts_stay_until_replaced_or_removed(store: Workspace, history: list[Attach]) -> None:
    """A save adds, replaces or removes the artifacts that it names, and the others stay.

    Empty content is content, and two names can have the same.
    """
    latest = {name: content for attach in history for name, content in attach.items()}
    live = {name: content for name, content in latest.items() if content is not None}
    for attach in history:
        store.save({"n": 0}, attach)
    assert in_order(store.names()) == sorted(live)
    for name, content in live.items():
        assert same(store.read(name), content)


@suite.law(needs=["names", "read"], about="ids", names=id_families())
@pin(names=["a/b", "a_b"])  # One file, once the slash is made safe.
def every_name_is_its_own_artifact(store: Workspace, names: list[str]) -> None:
    """Any text can name an artifact, and names that differ in any way are different artifacts.

    Does a name become part of a file's name?
    """
    store.save({"n": 0}, {name: name.encode() for name in names})
    for name in names:
        assert store.read(name) == name.encode()


@suite.law()
def saves_at_one_instant_keep_their_order(new_store: Callable[[], Workspace]) -> None:
    """The later of two saves wins, even if the clock says the same for both."""
    with stopped_clock():
        store = new_store()
        store.save({"n": 9})
        store.save({"n": 1})
        reopen(store)
        assert store.load() == {"n": 1}, "the clock has stood still"


@suite.convention(about="files")
@pin(count=1, size=400_000)
@pin(count=50, size=8_000)  # Small enough to be kept in the checkpoint, but there are many.
def checkpoints_stay_small(
    m: Workspaces, count: int, size: int, state_size: int = 0, recorded: bool = False
) -> None:
    """Saves that attach nothing write, on average, at most 256 KiB plus 4 states.

    Is an artifact that has not changed being written again?
    """
    history = [sized(state_size, number) for number in range(24)]
    limit = 256 * KIB + 4 * max(len(json.dumps(state)) for state in history)

    def save_plainly() -> None:
        for number, state in enumerate(history):
            m.save(state, {} if number % 2 else None)

    m.save({}, {f"a{number}": noise(size, number) for number in range(count)})
    for _ in range(1 if recorded else 2):
        each = m.bytes_written(save_plainly, recorded=recorded) / len(history)
        assert each <= limit, f"wrote {each:,.0f} bytes a save, and {limit:,} are allowed"
        m.reopen()


@suite.law(needs=["names", "read"], about="files", history=changes, then=attachments)
@pin(history=[{"a": b"old"}, {"a": b"new", "b": b"more"}], then={"a": b"new", "b": b"more"})
def crash_at_any_point_keeps_state_consistent(
    m: Workspaces, history: list[Attach], then: Attach
) -> None:
    """After a crash at any point, the state and all the artifacts are whole and from one save.

    Is every file that a checkpoint names durable before it, and kept for as long as it may return?
    """

    def recover() -> None:  # This runs on every state that a crash could leave on the disk.
        state = m.store.load()
        assert state in any_of(it["state"] for it in m.model.ever)
        m.carry_on_from(state, then)

    m.tolerate_lost_writes()  # The next law is about those.
    m.crash_everywhere(lambda: m.save_all(history), recover, m.next_run(history, then))


@suite.law(needs=["names", "read"], about="files", history=changes, then=attachments)
@pin(history=[{}, {}], then={})
@pin(history=[{"a": b"old"}], then={"a": b"old"})  # The file is there already, but is it durable?
def acknowledged_saves_survive(m: Workspaces, history: list[Attach], then: Attach | None) -> None:
    """After a crash, everything is from the last save that returned, or from one in flight.

    By the time `save` returns, is all that it relies on durable, whoever wrote it?
    """

    def recover() -> None:
        state = m.store.load()
        assert state in any_of(it["state"] for it in m.model.durable)
        m.carry_on_from(state, then)

    m.crash_everywhere(lambda: m.save_all(history), recover, m.next_run(history, then))


@suite.convention(needs=["names", "read"], about="files")
@pin(saves=8, size=300_000, state_size=0)  # Replaced content.
@pin(saves=14, size=0, state_size=100_000)  # Old checkpoints.
def nothing_piles_up(m: Workspaces, saves: int, size: int, state_size: int) -> None:
    """After any history, a closed store holds little more than twice what is live.

    Who removes replaced content, old checkpoints, and the files of a save that was killed?
    """
    for number in range(saves):
        m.save(sized(state_size, number), {"a": noise(size, number)})
    m.save(sized(state_size, saves))
    assert_little_is_left(m)


def assert_little_is_left(m: Workspaces) -> None:
    m.assert_matches_model()
    state, artifacts = m.model.visible[0]["state"], m.model.visible[0]["artifacts"]
    live = len(json.dumps(state)) + sum(map(len, artifacts.values()))
    limit = MIB + 8 * KIB * len(artifacts) + 2 * live
    m.require_own_files()
    total = sum(map(len, m.files().values()))
    assert total <= limit, (
        f"closed with {total:,} bytes in its directory, and {limit:,} are allowed"
    )


check, tests = suite.check, suite.tests
