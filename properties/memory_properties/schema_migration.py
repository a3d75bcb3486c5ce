"""Kata 10: a file of another version is refused or migrated whole, and never guessed at."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Protocol

from hypothesis import strategies as st
from hypothesis.stateful import rule

from memory_properties.atomic_checkpoints import (
    CONSISTENT,
    TWINS,
    counted,
    histories,
    sized,
    states,
)
from memory_properties.authoring import (
    Example,
    State,
    Suite,
    VersionedMachine,
    Versions,
    Violation,
    add_common_laws,
    mutate,
    pin,
    show,
    show_mismatch,
    step,
)
from memory_properties.models.state_files import (
    EFFECTS,
    STEP_ERRORS,
    Document,
    Effect,
    File,
    Steps,
    decoded,
    encoded,
    unreadable_files,
    upgraded,
)
from memory_properties.strategies import AWKWARD_JSON, AWKWARD_TEXT, json_objects

__all__ = ["StateFile", "check", "tests"]


class StateFile(Protocol):
    def __init__(self, directory: Path, version: int) -> None: ...
    def save(self, state: State) -> None: ...
    def load(self) -> State | None: ...
    def migrate(self, steps: Mapping[int, Callable[[State], State]]) -> None: ...


ACKNOWLEDGED = "acknowledged_writes_survive"
UNREADABLE = "unreadable_files_are_refused"

versions = st.integers(0, 4)
gaps = st.integers(1, 3)
next_saves = st.lists(states, max_size=1)
effects = st.sampled_from(EFFECTS)


class Migrations(VersionedMachine[StateFile, File]):
    """The model is the file itself. What a call should do follows from its version and ours."""

    def __init__(self, example: Example) -> None:
        super().__init__(example, None)
        self.version = 2

    def open(self) -> None:
        self.construct(self.version)

    @rule(version=versions)
    def start_at(self, version: int) -> None:
        self.shut_down()
        self.version = version
        self.open()

    @rule(version=versions, state=states)
    def plant(self, version: int, state: State) -> None:
        self.plant_bytes(encoded(version, state))

    @rule(data=st.sampled_from(unreadable_files(2)))
    def plant_unreadable(self, data: bytes) -> None:
        if self.can_rely_on(UNREADABLE):
            self.plant_bytes(data)

    @rule(state=states)
    @step
    def save(self, state: State) -> None:
        if not self.refuses(partial(self.store.save, state)):
            with self.writing(lambda _: Document(schema_version=self.version, state=state)):
                self.store.save(state)

    @rule()
    @step
    def load(self) -> None:
        if not self.refuses(self.store.load):
            file = self.look()
            self.expect(self.store.load(), file["state"] if isinstance(file, dict) else None)

    @rule(effect=effects, missing=st.integers(-1, 4), spare=st.booleans())
    @step
    def migrate(self, effect: Effect = "wrap", missing: int = -1, spare: bool = False) -> None:
        file, steps, needed = self.look(), Steps(effect), self.steps_needed()
        offered = range(self.version + 1, -1, -1) if spare else needed
        call = partial(self.store.migrate, {n: steps.working(n) for n in offered if n != missing})
        if isinstance(file, str) or needed.start > self.version or missing in needed:
            if self.can_rely_on("impossible_migrations_are_refused"):
                self.leaves_the_file(partial(self.expect_refusal, call))
            return
        if file and needed:
            state = upgraded(file["state"], needed, effect)
            with self.writing(lambda _: Document(schema_version=self.version, state=state)):
                call()
        elif self.can_rely_on("needless_migrations_do_nothing"):
            self.leaves_the_file(call)
        self.require(
            steps.ran == [*needed], lambda: f"steps: {show_mismatch(steps.ran, [*needed])}"
        )
        if self.example.mutating_arguments and mutate(steps.results):
            self.log("# the steps now change what they returned")

    @rule(failing=versions, error=st.sampled_from(STEP_ERRORS))
    @step
    def migrate_and_fail(self, failing: int, error: type[Exception]) -> None:
        steps, needed = Steps("wrap"), self.steps_needed()
        if failing in needed and self.is_checking("a_failed_step_changes_nothing"):
            offered = {
                n: steps.failing(error) if n == failing else steps.working(n) for n in needed
            }
            call = partial(self.store.migrate, offered)
            self.leaves_the_file(partial(self.expect_error, call, error))

    @rule(state=states, choice=st.integers(0, 999))
    def crash_while_writing(self, state: State, choice: int) -> None:
        if self.is_checking(CONSISTENT) and self.is_checking(ACKNOWLEDGED):
            self.crash_once(partial(self.migrate_and_save, [state]), choice)

    def assert_matches_model(self) -> None:
        self.load()

    def data(self) -> bytes | None:
        path = self.folder / "state.json"
        return path.read_bytes() if path.is_file() else None

    def look(self) -> File:
        """The format is part of the contract, so the file can be judged without the store."""
        file = decoded(self.data())
        try:
            self.observe(file)
        except Violation:
            self.log("# the checker reads state.json")
            raise
        return file

    def steps_needed(self) -> range:
        file = self.look()
        return range(
            file["schema_version"] if isinstance(file, dict) else self.version, self.version
        )

    def plant_bytes(self, data: bytes) -> None:
        self.shut_down()
        (self.folder / "state.json").write_bytes(data)
        only = (decoded(data),)
        self.model = Versions(only, only, only)
        self.log(f"# state.json holds {show(only[0])}")
        self.open()

    def refuses(self, call: Callable[[], object]) -> bool:
        """If the file is not one of ours, expect `call` to be refused."""
        file = self.look()
        if file is None or (isinstance(file, dict) and file["schema_version"] == self.version):
            return False
        if self.can_rely_on(UNREADABLE if isinstance(file, str) else "other_versions_are_refused"):
            self.leaves_the_file(partial(self.expect_refusal, call))
        return True

    def leaves_the_file(self, call: Callable[[], object]) -> None:
        before = self.data()
        call()
        after = self.data()
        self.require(after == before, lambda: f"changed state.json, to {show(decoded(after))}")

    def migrate_and_save(self, history: Sequence[State], effect: Effect = "wrap") -> None:
        if self.example.law.name == CONSISTENT:
            self.allow_older()
        self.migrate(effect)
        for state in history:
            self.save(state)

    def resume(self) -> None:
        """What a program does on starting. A step that was applied twice shows in the state."""
        self.migrate_and_save([])
        self.load()
        self.save({"z": 1})
        self.reopen()
        self.load()

    def crash_while_writing_all(
        self, behind: int, history: list[State], then: list[State], effect: Effect = "wrap"
    ) -> None:
        if behind:
            self.plant(self.version - behind, {"a": "é"})
        script, again = (partial(self.migrate_and_save, it, effect) for it in (history, then))
        self.crash_everywhere(script, self.resume, again)


suite = Suite("schema_migration", StateFile, Migrations, needs=["save", "load"])


@suite.law(history=histories)
@pin(history=[{"n": 0}, {"n": 1}, {"n": 0}])
@pin(history=[{"a": 1, "b": {"c": 1}}, {"b": {}}, {}])
@pin(history=[{"n": 1}, {"n": True}, {"n": 1.0}, sized(1_200_000), {"n": None}])
def load_gives_the_last_save(m: Migrations, history: list[State]) -> None:
    """`load` gives the last state saved, reopened or not, or `None` if there is no file."""
    m.load()
    for state in history:
        m.save(state)
        m.load()
        m.reopen()
        m.load()


@suite.law(about="values", version=versions, state=json_objects)
@pin(version=3, state={"n": "é"})
@pin(version=0, state={"values": AWKWARD_JSON})
@pin(version=1, state={text: text for text in AWKWARD_TEXT})
@pin(version=20260101, state={"schema_version": 1, "state": {}})
def the_file_has_the_agreed_format(m: Migrations, version: int, state: State) -> None:
    """Any state is written to state.json in the agreed format, and read from another writer's."""
    m.start_at(version)
    m.save(state)
    m.load()
    m.plant(version, {"theirs": state})


@suite.law()
@pin(files=[None, encoded(2, {}), encoded(1, {}), encoded(3, {}), *unreadable_files(2)])
def opening_changes_nothing(m: Migrations, files: list[bytes | None]) -> None:
    """The constructor refuses nothing and changes nothing, whatever the file holds.

    How else could a program open an old file in order to migrate it?
    """
    for data in files:
        before = {} if data is None else {"state.json": data}
        if data is None:
            m.open()
        else:
            m.plant_bytes(data)
        after = {it.name: it.read_bytes() if it.is_file() else b"" for it in m.folder.iterdir()}
        m.require(after == before, partial("left the directory as {}".format, show(after)))
    m.shut_down()  # Without the usual last `load`, which has laws of its own.


@suite.law(found=versions, ours=versions)
@pin(found=1, ours=2)
@pin(found=3, ours=2)
@pin(found=0, ours=1)
@pin(found=1, ours=0)
@pin(found=10, ours=1)
def other_versions_are_refused(m: Migrations, found: int, ours: int) -> None:
    """`load` and `save` refuse an older or a newer file, and leave its bytes alone.

    Does `save` look before it writes, also when nobody has called `load`?
    """
    m.version = ours
    m.plant(found, {"n": 1})
    m.load()
    m.save({"n": 2})
    m.reopen()
    m.save({"n": 3})
    m.save({"n": 3})


@suite.law()
@pin(version=1, files=unreadable_files(1))
@pin(version=0, files=unreadable_files(0))
@pin(version=3, files=unreadable_files(3))
def unreadable_files_are_refused(m: Migrations, version: int, files: list[bytes]) -> None:
    """`load` and `save` refuse a file that is not of the format, and leave its bytes alone.

    In Python, `True` is an `int` and `3.0 == 3`. And valid JSON need not be a dict.
    """
    m.version = version
    for data in files:
        m.plant_unreadable(data)
        m.save({"n": 1})
        m.load()


@suite.law(needs=["migrate"], found=versions, gap=gaps, state=json_objects, effect=effects)
@pin(found=1, gap=1, state={"n": 1}, effect="wrap")
@pin(found=0, gap=3, state={}, effect="wrap")
@pin(found=8, gap=4, state={"n": "é"}, effect="wrap")
@pin(found=1, gap=2, state={"n": 1}, effect="keep")
@pin(found=2, gap=1, state={"n": 1}, effect="empty")
def steps_run_in_order_once_each(
    m: Migrations, found: int, gap: int, state: State, effect: Effect
) -> None:
    """`migrate` applies just the steps from the file's version up to ours, in order, once each."""
    m.version = found + gap
    for spare in (False, True):
        m.plant(found, state)
        if spare:
            m.load()  # Having been refused once must not be held against the migrated file.
        m.migrate(effect, spare=spare)
        m.load()
        m.save({"n": 2})
        m.load()


@suite.law(needs=["migrate"])
@pin(spare=False)
@pin(spare=True)
def needless_migrations_do_nothing(m: Migrations, spare: bool) -> None:
    """If the file is absent or current, `migrate` runs no step and writes nothing."""
    m.migrate(spare=spare)
    m.load()
    m.plant(m.version, {"n": 1})
    m.migrate(spare=spare)
    m.plant(m.version - 1, {"n": 1})
    m.migrate()
    m.migrate(spare=spare)


@suite.law(needs=["migrate"])
@pin(files=[encoded(5, {"n": 1}), *unreadable_files(4), *unreadable_files(1)], missing=-1)
@pin(files=[encoded(1, {"n": 1})], missing=1)
@pin(files=[encoded(1, {"n": 1})], missing=2)
@pin(files=[encoded(1, {"n": 1}), encoded(3, {})], missing=3)
def impossible_migrations_are_refused(m: Migrations, files: list[bytes], missing: int) -> None:
    """`migrate` refuses a newer file, an unreadable one and a missing step, and changes nothing."""
    m.version = 4
    for data in files:
        m.plant_bytes(data)
        m.migrate(missing=missing)
        m.migrate(spare=True)


@suite.law(needs=["migrate"])
@pin(failing=1, errors=STEP_ERRORS)
@pin(failing=2, errors=STEP_ERRORS)
@pin(failing=3, errors=STEP_ERRORS)
def a_failed_step_changes_nothing(
    m: Migrations, failing: int, errors: list[type[Exception]]
) -> None:
    """If a step raises, that error propagates, the file is unchanged, and a retry succeeds.

    A step may already have changed the dict that it was given.
    """
    m.version = 4
    m.plant(1, {"n": [1]})
    for error in errors:
        m.migrate_and_fail(failing, error)
    m.load()
    m.migrate()


@suite.law(needs=["migrate"], behind=st.integers(0, 2), history=histories, then=next_saves)
@pin(behind=2, history=[], then=[])
@pin(behind=0, history=TWINS, then=[])
@pin(behind=2, history=[], then=[], effect="keep")
@pin(behind=1, history=[sized(9_000)], then=[{"n": 1}])
def crash_at_any_point_keeps_state_consistent(
    m: Migrations, behind: int, history: list[State], then: list[State], effect: Effect = "wrap"
) -> None:
    """After a crash the file is wholly an old one or wholly the new, and `migrate` can run again.

    Do the data and its version change in one step, with nothing in between?
    """
    m.crash_while_writing_all(behind, history, then, effect)


@suite.law(needs=["migrate"], behind=st.integers(0, 2), history=histories, then=next_saves)
@pin(behind=2, history=[], then=[])
@pin(behind=0, history=counted(2), then=[{"n": 1}])
@pin(behind=1, history=[], then=[{"v2": {"a": "é"}}])
@pin(behind=1, history=[sized(9_000), {"n": 1}], then=[{"n": 2}])
def acknowledged_writes_survive(
    m: Migrations, behind: int, history: list[State], then: list[State]
) -> None:
    """What `save` or `migrate` wrote before it returned is still there after any crash.

    By the time each of them returns, is every change that it relies on durable?
    """
    m.crash_while_writing_all(behind, history, then)


def tour(m: Migrations, name: str, value: str) -> None:
    m.save({name: [value]})
    m.start_at(m.version + 1)
    m.migrate()
    m.load()
    m.save({name: [value], "nested": {"list": [value]}})


add_common_laws(
    suite,
    tour,
    moves=[
        lambda m, n: m.save({"n": n}),
        lambda m, _: m.load(),
        lambda m, _: m.migrate(),
        lambda m, _: m.migrate_and_fail(m.version - 1, RuntimeError),
        lambda m, _: m.start_at(m.version + 1),
    ],
)
check, tests = suite.check, suite.tests
