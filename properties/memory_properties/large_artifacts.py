"""Kata 12: artifacts are written once and referred to, and change together with the state."""

import json
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import Protocol, TypeAlias, TypedDict

from hypothesis import strategies as st
from hypothesis.stateful import rule

from memory_properties.atomic_checkpoints import (
    ACKNOWLEDGED,
    CONSISTENT,
    MIB,
    UNCHANGED_ROW,
    counted,
    histories,
    sized,
    states,
)
from memory_properties.authoring import (
    Example,
    Id,
    State,
    Suite,
    VersionedMachine,
    add_common_laws,
    pin,
    step,
    stopped_clock,
)
from memory_properties.crash.folders import holds_sqlite
from memory_properties.strategies import (
    AWKWARD_JSON,
    AWKWARD_TEXT,
    LOOKALIKES,
    family_ids,
    id_families,
)

__all__ = ["Workspace", "check", "tests"]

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


KIB = 1024
IO_COUNTERS = Path("/proc/self/io")
PLAIN_SAVES = 24
#: More than the directory may hold beyond what is live.
LARGE = MIB + 50_000
#: Names that a store might use for files of its own.
FILE_NAMES = ["state", "state.json", "manifest", "manifest.json", "checkpoint.json", "blobs", ".."]


def noise(size: int, number: int = 0) -> bytes:
    """Content that neither compression nor sharing can shrink."""
    return Random(number).randbytes(size)


#: A hash of the length and of either end does not tell these apart.
NEAR_TWINS = [noise(MIB + 1) + middle + noise(70_000) for middle in (b"1", b"2")]
#: Too large for a store that keeps small contents in its checkpoint.
OLD, NEW = noise(5_000, 1), noise(5_000, 2)

contents = st.sampled_from([b"a", b"b", b"", None, noise(9_000)]) | st.binary(max_size=8)
attachments = st.dictionaries(st.sampled_from("abc"), contents, max_size=3)
changes = st.lists(attachments, min_size=1, max_size=3)


class Workspaces(VersionedMachine[Workspace, Content]):
    """The model is one value, state and artifacts together, which each save replaces."""

    def __init__(self, example: Example) -> None:
        super().__init__(example, Content(state=None, artifacts={}))

    @rule(
        state=states, attach=st.none() | st.dictionaries(family_ids("name"), contents, max_size=3)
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
        got = self.store.names()
        in_order = sorted(got, key=str) if isinstance(got, list) else got
        self.observe_part(in_order, lambda it: sorted(it["artifacts"]))

    @rule(name=family_ids("name"))
    @step
    def read(self, name: Id) -> None:
        if len({name in it["artifacts"] for it in self.model.visible}) > 1:
            self.names()  # A crash has left open whether it exists.
        if name in self.model.visible[0]["artifacts"]:
            self.observe_part(self.store.read(name), lambda it: it["artifacts"][name])
        else:
            self.expect_error(partial(self.store.read, name), KeyError)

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
        self.names()
        for name in dict.fromkeys(name for it in self.model.ever for name in it["artifacts"]):
            self.read(name)

    def save_all(self, history: Sequence[Attach]) -> None:
        for number, attach in enumerate(history):
            self.save({"n": number}, attach)

    def crash_while_saving_all(self, history: list[Attach], then: Attach | None) -> None:
        """`then` is what the next run attaches. With `None`, that run is not crashed in turn."""

        def save_again(state: State, *, reading: bool) -> None:
            if self.example.law.name == CONSISTENT:
                self.allow_older()
            if reading:
                self.assert_matches_model()
            elif holds_sqlite(self.folder):
                self.note(UNCHANGED_ROW)
                state = {"again": state}
            self.save(state, then)

        def resume() -> None:
            save_again({"z": 1}, reading=True)
            self.reopen()
            self.assert_matches_model()

        again = partial(save_again, {"n": len(history) - 1}, reading=False)
        self.crash_everywhere(
            partial(self.save_all, history), resume, None if then is None else again
        )

    def close_and_measure(self) -> None:
        self.assert_matches_model()
        state, artifacts = self.model.visible[0]["state"], self.model.visible[0]["artifacts"]
        live = len(json.dumps(state)) + sum(map(len, artifacts.values()))
        limit = MIB + 8 * KIB * len(artifacts) + 2 * live
        self.require_own_files()
        total = sum(map(len, self.files().values()))
        self.log("# the checker measures the directory")
        self.require(
            total <= limit, lambda: f"closed with {total:,} bytes, and {limit:,} are allowed"
        )


def written_by_this_process() -> int:
    """Linux counts every byte, also one that is written over its equal."""
    fields = IO_COUNTERS.read_text().split()
    return int(fields[fields.index("wchar:") + 1])


suite = Suite("large_artifacts", Workspace, Workspaces, needs=["save", "load"])


@suite.law(about="values", history=histories)
@pin(history=[{"a": 1, "b": {"c": 1}}, {"b": {}}, {}, {"n": 1}, {"n": True}, {"n": 1.0}])
@pin(history=[{"values": AWKWARD_JSON}, {text: text for text in AWKWARD_TEXT}])
@pin(history=[dict.fromkeys(("state", "artifacts", "files", "blobs", "$ref"), "mine")])
@pin(history=[sized(1_200_000), *counted(12)])
def load_gives_the_last_save(m: Workspaces, history: list[State]) -> None:
    """`load` gives the last state saved, reopened or not, or `None` if there never was one."""
    m.assert_matches_model()
    for state in history:
        m.save(state)
        m.load()
        m.reopen()
        m.load()


@suite.law(needs=["names", "read"], history=changes)
@pin(history=[{"a": b"1"}, {"b": b"2"}, {}, {"a": b"3"}, {"a": b"1"}, {"b": None}])
@pin(history=[{"a": None}, {"a": b""}, {"a": None, "b": None}, {"a": None}, {"a": b""}])
@pin(history=[{"a": b"1", "b": b"1"}, {"a": None}, {"a": b"1"}, {"b": b"2"}])
@pin(history=[{"a": b"1", "b": b"2"}, {"a": b"2", "b": b"1"}, {"c": b"2", "a": None}])
@pin(history=[{"a": OLD, "b": OLD}, {"a": None}, {"b": None, "c": OLD}, {"a": OLD, "c": NEW}])
@pin(history=[{"a": bytes(70_000) + b"1"}, {"a": bytes(70_000) + b"2"}])
@pin(history=[{"a": bytes(2 * MIB)}])  # Cut into chunks, it has the same one several times.
@pin(history=[{"a": b" \r\n\0\xff\x1a\n"}, {"a": b"plumless", "b": b"buckeroo"}])
@pin(history=[{"a": NEAR_TWINS[0]}, {"a": NEAR_TWINS[1]}, {"b": NEAR_TWINS[0]}])
@pin(history=[{f"a{number}": b"%d" % number for number in range(120)}])
def artifacts_stay_until_replaced_or_removed(m: Workspaces, history: list[Attach]) -> None:
    """A save adds, replaces or removes the artifacts that it names, and the others stay.

    Empty content is content, and two names can have the same.
    """
    m.read("a")
    for reopening in (False, True):
        for attach in history:
            m.save({"n": 0}, attach)  # The same state, so that only the artifacts are news.
            if reopening:
                m.reopen()
            m.assert_matches_model()
        m.save({"n": 1})


@suite.law(needs=["names", "read"], about="ids", names=id_families())
@pin(names=LOOKALIKES)
@pin(names=AWKWARD_TEXT)
@pin(names=FILE_NAMES)
def every_name_is_its_own_artifact(m: Workspaces, names: list[str]) -> None:
    """Any text can name an artifact, and names that differ in any way are different artifacts.

    Does a name become part of a file's name?
    """
    numbered: Attach = {name: b"%d" % number for number, name in enumerate(names)}
    m.save({"n": 0}, {name: numbered[name] for name in names[::2]})
    for name in names[1::2]:
        m.read(name)
    m.save({"n": 1}, {name: numbered[name] for name in names[1::2]})
    m.reopen()
    m.assert_matches_model()
    m.save({"n": 2}, dict.fromkeys(names[::2]))


@suite.law()
@pin(numbers=[5, 9, 1, 7, 3, 8, 2, 6])
def saves_at_one_instant_keep_their_order(m: Workspaces, numbers: list[int]) -> None:
    """The later of two saves wins, even if the clock says the same for both."""
    m.log("# the clock stands still")
    with stopped_clock():
        for number in numbers:
            m.save({"n": number}, {"a": b"%d" % number, f"b{number % 2}": b"b%d" % number})
            m.reopen()
            m.assert_matches_model()


@suite.law()
@pin(count=1, size=400_000, state_size=0)
@pin(count=50, size=4_000, state_size=0)
@pin(count=50, size=8_000, state_size=0)
@pin(count=2, size=4 * MIB, state_size=0)
@pin(count=1, size=10, state_size=100_000)
@pin(count=2, size=200_000, state_size=0, recorded=True)
def checkpoints_stay_small(
    m: Workspaces, count: int, size: int, state_size: int, recorded: bool = False
) -> None:
    """Saves that attach nothing write, on average, at most 256 KiB plus 4 states.

    Is an artifact that has not changed being written again?
    """
    history = [sized(state_size, number) for number in range(PLAIN_SAVES)]
    limit = 256 * KIB + 4 * max(len(json.dumps(state)) for state in history)

    def save_plainly() -> None:
        for number, state in enumerate(history):
            m.save(state, {} if number % 2 else None)

    def judge(total: int) -> None:
        problem = f"wrote {total // PLAIN_SAVES:,} bytes a save, and {limit:,} are allowed"
        m.require(total <= limit * PLAIN_SAVES, lambda: problem)

    m.save({}, {f"a{number}": noise(size, number) for number in range(count)})
    if recorded or not IO_COUNTERS.exists():  # Slower, but it works anywhere and sees children.
        return judge(m.bytes_written(save_plainly))
    for _ in range(2):
        before = written_by_this_process()
        save_plainly()
        judge(written_by_this_process() - before)
        m.reopen()


@suite.law(needs=["names", "read"], history=changes, then=attachments)
@pin(history=[{"a": b"old"}, {"a": b"new", "b": b"more"}], then={"a": b"new", "b": b"more"})
@pin(history=[{"a": b"old", "b": b"more"}, {"a": None, "c": noise(9_000)}], then={})
def crash_at_any_point_keeps_state_consistent(
    m: Workspaces, history: list[Attach], then: Attach
) -> None:
    """After a crash at any point, the state and all the artifacts are whole and from one save.

    Is every file that a checkpoint names durable before it, and kept for as long as it may return?
    """
    m.crash_while_saving_all(history, then)


@suite.law(needs=["names", "read"], history=changes, then=attachments)
@pin(history=[{}, {}], then={})
@pin(history=[{"a": b"old"}], then={"a": b"old"})
@pin(history=[{"a": OLD}, {"a": NEW}], then={"a": OLD})
@pin(history=[{"a": b"old", "b": b""}, {"a": None}], then={"b": b"new"})
@pin(history=[{"a": noise(MIB + 1)}], then=None)
@pin(history=[{"b": b"stays"}, *({"a": noise(110_000, number)} for number in range(12))], then=None)
def acknowledged_saves_survive(m: Workspaces, history: list[Attach], then: Attach | None) -> None:
    """After a crash, everything is from the last save that returned, or from one in flight.

    By the time `save` returns, is all that it relies on durable, whoever wrote it?
    """
    m.crash_while_saving_all(history, then)


@suite.law(needs=["names", "read"])
@pin(saves=8, size=300_000, state_size=0)
@pin(saves=14, size=0, state_size=100_000)
@pin(saves=1, size=LARGE, state_size=0, last={"a": None})
@pin(saves=1, size=LARGE, state_size=0, last={"a": b""})
@pin(saves=1, size=LARGE, state_size=0, last={"a": None}, kills=1)
@pin(saves=1, size=0, state_size=0, last={"b": noise(LARGE)}, kills=1)
@pin(saves=1, size=0, state_size=125_000, last={}, kills=10)
def nothing_piles_up(
    m: Workspaces,
    saves: int,
    size: int,
    state_size: int,
    last: Attach | None = None,
    kills: int = 0,
) -> None:
    """After any history, a closed store holds little more than twice what is live.

    Who removes replaced content, old checkpoints, and the files of a save that was killed?
    """

    def save_and_measure() -> None:
        m.save({"n": 0})
        m.close_and_measure()

    for number in range(saves):
        m.save(sized(state_size, number), {"a": noise(size, number)})
    last_save = partial(m.save, sized(state_size, saves), last)
    if kills:
        m.crash_in_a_row(last_save, save_and_measure, kills)
    else:
        last_save()
        m.close_and_measure()


def tour(m: Workspaces, name: str, value: str) -> None:
    m.save({}, {name: b"shared", "kept": b"shared"})
    m.save({}, {name: None})
    m.save({"nested": {name: [value]}}, {name: value.encode()})


add_common_laws(
    suite,
    tour,
    moves=[
        lambda m, n: m.save({"n": 0}, {"a": b"%d" % n, "b": OLD}),
        lambda m, _: m.save({"n": 1}, {"a": OLD}),
        lambda m, _: m.save({"n": 2}, {"b": None}),
        lambda m, n: m.save({"n": n}),
        lambda m, _: m.assert_matches_model(),
    ],
)
check, tests = suite.check, suite.tests
