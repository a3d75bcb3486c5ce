"""The base of a crash kata's state machine. The same steps run with and without crashes.

The model is immutable, and a step replaces it: before its call with what may happen, afterwards
with what has. Each mark on the timeline keeps the model of its moment, so after a crash the machine
carries on from the last mark, and its ordinary checks judge the recovery.
"""

import gc
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Generic, Literal, Protocol, Self, TypeVar

from memory_properties._base.calls import Call
from memory_properties._base.display import CODE
from memory_properties._base.errors import BudgetSpent, CannotCheck, StoreRaised
from memory_properties._engine.example import Example
from memory_properties._engine.machine import Machine
from memory_properties.crash.driver import Driver, Steps
from memory_properties.crash.events import CannotRecord, Disk, Mark
from memory_properties.crash.folders import holds_sqlite, materialise, read_disk
from memory_properties.crash.hooks import own_mount

IO_COUNTERS = Path("/proc/self/io")
UNCHANGED_ROW = (
    "Saving an equal state after a kill was not checked: SQLite may not sync an unchanged row."
)


class Model(Protocol):
    def crashed(self) -> Self:
        """What is still certain after a crash."""


S = TypeVar("S")
M = TypeVar("M", bound=Model)


class CrashMachine(Machine[S], Generic[S, M]):
    """Each `crash_*` method closes the store, takes the directory as durable, and then runs
    `script` between an opening and a clean close. `recover` runs on a new instance for each state.
    """

    def __init__(self, example: Example, model: M) -> None:
        super().__init__(example)
        self.model = model
        #: Whether a write or a sync is being made to fail.
        self.faulty = False
        self._mark: Callable[[Mark], None] | None = None

    def crash_everywhere(self, script: Steps, recover: Steps, again: Steps | None = None) -> None:
        """Crash at every point. With `again`, also run that after a crash and crash it in turn."""
        driver = Driver(self)
        driver.run(lambda: driver.everywhere(script, recover, again), script, again or recover)

    def crash_with_faults(
        self, script: Steps, recover: Steps, *, call: int = -1, then: Steps | None = None
    ) -> None:
        """Fail each write and file sync in one of the acknowledged calls, and crash after it.

        With `then`, the same instance goes on to that, and is crashed at every point of it too.
        """
        driver = Driver(self)
        driver.run(lambda: driver.with_faults(script, recover, call, then), script)

    def crash_in_a_row(self, script: Steps, then: Steps, times: int = 10) -> None:
        """Kill the last writing call `times` over at one point, for each point."""
        driver = Driver(self)
        driver.run(lambda: driver.kill_in_a_row(script, then, times), script)

    def crash_once(self, script: Steps, choice: int) -> None:
        """For a rule: go on from one of the states. Other properties say if that cannot be done."""
        with suppress(CannotCheck, BudgetSpent):
            driver = Driver(self)
            try:
                driver.run(lambda: driver.once(script, choice), script)
            except CannotCheck:
                materialise(driver.origin.base, self.folder)
                self.model = driver.model
                self.open()

    def bytes_written(self, script: Steps, *, recorded: bool = True) -> int:
        """Run `script` without a crash, and add up what its acknowledged calls wrote.

        Unless `recorded`, Linux is asked. That is faster and counts a byte that is written over
        its equal, but does not see other processes.
        """
        if not recorded and IO_COUNTERS.exists():
            before = _written_by_this_process()
            script()
            return _written_by_this_process() - before
        try:
            return Driver(self).bytes_written(script)
        except CannotRecord as unseen:
            raise CannotCheck(str(unseen)) from None

    def mark(self, kind: Literal["start", "ack", "fact", "note"], text: str = "") -> None:
        """Keep the model as it is now. Calls get their "start" marks by themselves."""
        if self._mark:
            self._mark(Mark(kind, text, self.model))

    @contextmanager
    def marking(self, mark: Callable[[Mark], None], faulty: bool) -> Iterator[None]:
        def on_log(line: Call | str) -> None:
            if isinstance(line, Call):
                mark(Mark("start", line.text, self.model, line))
            elif line.startswith(CODE):  # How a call ended. It must not count as another.
                mark(Mark("note", line))
            else:
                mark(Mark("start", line, self.model))

        self._mark, self.faulty, self.example.on_log = mark, faulty, on_log
        try:
            yield
        finally:
            self._mark, self.faulty, self.example.on_log = None, False, None

    def mounted(self) -> AbstractContextManager[None]:
        """Make the directory a file system of its own, as it always is while being recorded."""
        return own_mount(self.folder)

    @cached_property
    def folder(self) -> Path:
        """The store's directory, which exists before the store is first opened."""
        return self.example.new_directory()

    def construct(self, *args: object) -> None:
        if self._guarded is None:
            self.directory = self.folder
            super().construct(*args)
        else:
            self._guarded.args = args
            self._guarded.open(new_process=not self.example.one_load)

    def shut_down(self) -> None:
        """Close the store if it is open. `open` starts it again."""
        if self._guarded is not None and self._guarded.instance is not None:
            self._guarded.close()

    def require_own_files(self) -> None:
        """For a law about the files themselves, which says nothing if the data is elsewhere."""
        options = self.options
        if options.remote or not options.durable or (options.writes_to and not self.files()):
            raise CannotCheck("Only files that stay in the directory can be judged.", "platform")

    def skips_equal_writes(self) -> bool:
        """SQLite commits an unchanged row with no write and no sync, and no setting alters that."""
        if is_sqlite := holds_sqlite(self.folder):
            self.note(UNCHANGED_ROW)
        return is_sqlite

    def files(self) -> dict[str, bytes]:
        """Close the store, and give the bytes of each file that it has left."""
        self.shut_down()
        gc.collect()  # As the end of its process would, this closes what the store left open.
        found = read_disk([self.folder]).files()
        return {path: data for path, data in found.items() if isinstance(data, bytes)}

    def damage_to_each_copy(
        self, texts: Sequence[str], byte: int
    ) -> Iterator[AbstractContextManager[None]]:
        """For each copy of `texts` in the files, a `with` block in which a byte of it differs."""
        self.require_own_files()
        wanted = re.compile("|".join(map(re.escape, texts)).encode())
        files = sorted(self.files().items())
        copies = [(path, found) for path, data in files for found in wanted.finditer(data)]
        if not copies:
            self.note("No event was damaged: the files hold no literal copy of one.")
        for path, copy in copies:
            data, at = bytearray(copy.string), copy.start() + len(copy[0]) // 2
            data[at] = byte ^ (byte == data[at])
            yield self.damaged(path, bytes(data), f'one byte of "{copy[0].decode()}" is changed')

    @contextmanager
    def damaged(self, path: str, data: bytes, how: str = "") -> Iterator[None]:
        """Close the store and change one file. After the block, all its files are put back."""
        self.shut_down()
        intact = read_disk([self.folder])
        (self.folder / path).write_bytes(data)
        if how:
            self.log(f"# {how} in {path}")
        yield
        with suppress(StoreRaised):
            self.shut_down()
        materialise(intact, self.folder)

    def damage(self, change: Callable[[bytes], bytes]) -> None:
        """Close the store, and pass each of its files through `change`."""
        self.require_own_files()
        self.shut_down()
        disk = read_disk([self.folder])
        nodes = {n: change(it) if isinstance(it, bytes) else it for n, it in disk.nodes.items()}
        materialise(Disk(nodes, disk.entries), self.folder)


def _written_by_this_process() -> int:
    fields = IO_COUNTERS.read_text().split()
    return int(fields[fields.index("wchar:") + 1])
