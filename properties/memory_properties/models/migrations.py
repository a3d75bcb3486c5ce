"""Kata 10's state machine, which reads and writes state.json as another program would."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from hypothesis import strategies as st
from hypothesis.stateful import rule

from memory_properties.authoring import (
    Example,
    State,
    VersionedMachine,
    Versions,
    Violation,
    expect_error,
    expect_refusal,
    mutate,
    same,
    show,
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
from memory_properties.models.states import CONSISTENT, states

ACKNOWLEDGED = "acknowledged_writes_survive"
UNREADABLE = "unreadable_files_are_refused"

versions = st.integers(0, 4)
effects = st.sampled_from(EFFECTS)


class Migrations(VersionedMachine[Any, File]):
    """The model is the file itself. What a call should do follows from its version and ours."""

    fixtures = ("read_file", "write_file")

    def __init__(self, example: Example) -> None:
        super().__init__(example, None)
        self.version = 2

    def open(self) -> None:
        self.construct(self.version)

    @rule(state=states)
    @step
    def save(self, state: State) -> None:
        if not self.refuses(partial(self.store.save, state)):
            with self.writing(lambda _: Document(schema_version=self.version, state=state)):
                self.store.save(state)

    @rule(version=versions)
    def start_at(self, version: int) -> None:
        self.shut_down()
        self.version = version
        self.open()

    @rule(version=versions, state=states)
    def plant(self, version: int, state: State) -> None:
        self.write_file(encoded(version, state))

    @rule(data=st.sampled_from(unreadable_files(2)))
    def plant_unreadable(self, data: bytes) -> None:
        if self.can_rely_on(UNREADABLE):
            self.write_file(data)

    @rule()
    @step
    def load(self) -> None:
        if not self.refuses(self.store.load):
            file = self.look()
            assert same(self.store.load(), file["state"] if isinstance(file, dict) else None)

    @rule(effect=effects, missing=st.integers(-1, 4), spare=st.booleans())
    @step
    def migrate(self, effect: Effect = "wrap", missing: int = -1, spare: bool = False) -> None:
        file, steps, needed = self.look(), Steps(effect), self.steps_needed()
        offered = range(self.version + 1, -1, -1) if spare else needed
        call = partial(self.store.migrate, {n: steps.working(n) for n in offered if n != missing})
        if isinstance(file, str) or needed.start > self.version or missing in needed:
            if self.can_rely_on("impossible_migrations_are_refused"):
                self.leaves_the_file(partial(expect_refusal, call))
            return
        if file and needed:
            state = upgraded(file["state"], needed, effect)
            with self.writing(lambda _: Document(schema_version=self.version, state=state)):
                call()
        elif self.can_rely_on("needless_migrations_do_nothing"):
            self.leaves_the_file(call)
        assert steps.ran == [*needed], "the steps that ran:"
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
            self.leaves_the_file(partial(expect_error, call, error))

    @rule(state=states, choice=st.integers(0, 999))
    def crash_while_writing(self, state: State, choice: int) -> None:
        if self.is_checking(CONSISTENT) and self.is_checking(ACKNOWLEDGED):
            self.crash_once(partial(self.migrate_and_save, [state]), choice)

    def assert_matches_model(self) -> None:
        self.load()

    def read_file(self) -> bytes | None:
        path = self.folder / "state.json"
        return path.read_bytes() if path.is_file() else None

    def look(self) -> File:
        """The format is part of the contract, so the file can be judged without the store."""
        file = decoded(self.read_file())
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

    def write_file(self, data: bytes) -> None:
        """While the store is closed. It is then opened on that file."""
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
            self.leaves_the_file(partial(expect_refusal, call))
        return True

    def leaves_the_file(self, call: Callable[[], object]) -> None:
        before = self.read_file()
        call()
        is_unchanged = self.read_file() == before
        assert is_unchanged, f"changed state.json, to {show(decoded(self.read_file()))}"

    def migrate_and_save(self, history: Sequence[State], effect: Effect = "wrap") -> None:
        self.migrate(effect)
        for state in history:
            self.save(state)

    def resume(self) -> None:
        """What a program does on starting. A step that was applied twice shows in the state."""
        self.migrate()
        self.load()
        self.save({"z": 1})
        self.reopen()
        self.load()

    def start_behind(self, steps: int) -> None:
        """With a file that needs that many steps. For 0, with no file."""
        if steps:
            self.plant(self.version - steps, {"a": "é"})

    def run(self, history: Sequence[State], effect: Effect = "wrap") -> Callable[[], None]:
        """One run of the program, to be crashed."""
        return partial(self.migrate_and_save, history, effect)
