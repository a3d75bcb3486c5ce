"""Crashes a kata's machine: records its steps, and has it recover from each resulting state."""

import sys
from collections.abc import Callable, Container, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Protocol

from memory_properties._base.errors import BudgetSpent, CannotCheck, Escaped, StoreRaised, Violation
from memory_properties._engine.example import Example
from memory_properties._engine.law import LONG_LIFE
from memory_properties.crash import aims
from memory_properties.crash.events import CannotRecord, Fault, History, Mark, Script, Write
from memory_properties.crash.folders import materialise, read_disk
from memory_properties.crash.recorder import Recorder
from memory_properties.crash.states import Crash, crash_states
from memory_properties.crash.tears import NEEDS_A_TORN_SECTOR, WHOLE_SECTORS
from memory_properties.crash.timeline import KILLED, SECTOR_TORN, cause, timeline

Steps = Callable[[], object]

PLATFORM = sys.platform  # Whose rules apply. Tests switch it.
PLATFORM_NOTES = {
    "win32": "Directory syncs were not checked: Windows has none.",
    "darwin": "A plain fsync was accepted, though on macOS only F_FULLFSYNC reaches the disk.",
}
#: A recording costs about as much as recovering from this many states.
RECORDING_COST = {"in-process": 4, "strace": 40}
#: A kata has about this many properties that share the profile's crash states.
SHARES = 4
#: One script's sample of second crashes takes this part of its property's share.
SAMPLES = 2


class Crashable(Protocol):
    """What the driver needs of a machine. `CrashMachine` has it all."""

    example: Example
    model: Any

    @property
    def folder(self) -> Path: ...
    def open(self) -> None: ...
    def shut_down(self) -> None: ...
    def marking(
        self, mark: Callable[[Mark], None], faulty: bool
    ) -> AbstractContextManager[None]: ...


class Driver:
    """Starts from what the directory holds now, which is taken to be durable."""

    def __init__(self, machine: Crashable) -> None:
        self.machine, self.example, self.progress = (
            machine,
            machine.example,
            machine.example.progress,
        )
        context = self.example.context
        if context.options.remote or not context.options.durable:
            why = "remote=True" if context.options.remote else "durable=False"
            raise CannotCheck(f"Only files in the directory can be crashed ({why}).", "platform")
        if unseen := context.memo.get("unrecordable"):
            raise CannotCheck(unseen)
        self.recorder: Recorder = context.memo.setdefault("recorder", Recorder())
        self.budget = context.profile.crash_states // SHARES
        self.width, self._sample = context.profile.crash_states // 200, self.budget // SAMPLES
        if self.example.law.name == LONG_LIFE:  # It has many scripts, and each state is dear.
            self.budget = self.budget // 16 if self.recorder.method == "strace" else 2 * self.budget
            self.width, self._sample = 5, 20
        if self.progress.generating and self.progress.crash_effort >= self.budget:
            raise BudgetSpent
        self.progress.crash_states = self.progress.crash_states or 0
        if PLATFORM in PLATFORM_NOTES:
            self.progress.notes.append(PLATFORM_NOTES[PLATFORM])
        self._atomic_sectors = context.options.atomic_sectors
        if self._atomic_sectors:
            self.progress.notes.append(WHOLE_SECTORS)
        machine.shut_down()
        self.origin = History(read_disk([machine.folder]))
        self.model = machine.model
        self.prelude = list(self.example.transcript)
        self._power_was_lost = False

    def run(self, explore: Callable[[], None], *steps: Steps) -> None:
        """Call `explore`, and let no failure through that the recorder may have caused."""

        def all_steps(mark: Callable[[Mark], None]) -> None:
            for each in steps:
                with suppress(Violation):
                    self._script(each, self.machine.model)(mark)

        try:
            try:
                self._sparing_sectors(explore)
            except Escaped:
                raise
            except Violation:
                self._start_afresh()
                if self.example.options.writes_to:
                    raise CannotRecord("Folders in writes_to cannot be crashed.") from None
                if not self._power_was_lost or not self.recorder.missed_syncs(
                    all_steps, self.machine.folder, self.origin
                ):
                    raise
                self._sparing_sectors(explore)
        except CannotRecord as unseen:
            raise CannotCheck(str(unseen)) from None
        except Violation as violation:
            violation.transcript = violation.transcript or self.example.lines()
            raise

    def _sparing_sectors(self, explore: Callable[[], None]) -> None:
        """Blame a torn sector only if these calls have no failure without one."""
        try:
            explore()
        except Violation as violation:
            if SECTOR_TORN in (violation.transcript or ()):
                self._start_afresh()
                self._atomic_sectors = True
                try:
                    explore()
                finally:
                    self._atomic_sectors = False
                violation.notes.append(NEEDS_A_TORN_SECTOR)
            raise

    def _start_afresh(self) -> None:
        self.progress.crash_effort = 0  # Leave some for shrinking.
        with self.example.unlogged():
            self._tidy_up()
        self.machine.model = self.model

    def everywhere(self, script: Steps, recover: Steps, again: Steps | None) -> None:
        history = self._record(script)
        known = self._known("crashed")
        points, calls = aims.novel_points(history, known)
        for crash in self._states(history, points):
            self._recover(crash, recover)
        known |= calls
        if again is None:
            return
        # An opening that an earlier script crashed only once has yet to be followed up.
        followed = self._known("crashed twice")
        novel, _ = aims.novel_points(history, followed)
        for kill in [
            *aims.kills_while_opening(history, novel),
            *aims.kills_before_syncs(history),
            *aims.kills_before_changes_of_routine(history, novel),
        ]:
            for crash in self._second_crashes(kill, self._record_after(kill, again)):
                if aims.undoes_the_past(crash, len(kill.history.events)):
                    self._recover(crash, recover)
        followed |= calls
        # The other pairs are too many. What matters most is a recovery that repairs something.
        limit, patterns = self.progress.crash_effort + self._sample, set()
        for first in aims.most_varied_first(self._states(history, aims.last_write(history))):
            if self.progress.crash_effort >= limit:
                break
            second = self._record_after(first, again)
            if (pattern := aims.recovery_pattern(first, second)) not in patterns:
                patterns.add(pattern)
                before = timeline(first) if first.power_loss else []
                for crash in self._second_crashes(first, second):
                    self._recover(crash, recover, before=before)

    def with_faults(self, script: Steps, recover: Steps, which: int, then: Steps | None) -> None:
        def whole() -> None:
            script()
            if then:
                then()

        history = self._record(script)
        self._recover(Crash(history, history.live()), recover, crashed=False)
        if not any(fault.kind == "short write" for fault in history.faults):
            self.progress.notes.append("Short writes were not injected: this recorder cannot.")
        target = aims.writing_calls(history)[which:][:1]
        faults = [fault for call in target for fault in history.faults if fault.at in call]
        if not faults:
            self.progress.notes.append("Some writes and syncs could not be made to fail.")
        stride = len(faults) // (4 * self.width) + 1
        for fault in (f for n, f in enumerate(faults) if n % stride == 0 or "sync" in f.kind):
            try:
                run = self._record(whole, fault=fault)
            except CannotRecord:
                self.progress.notes.append("Some writes and syncs could not be made to fail.")
                continue
            end = next((call.stop for call in aims.calls(run) if fault.at in call), fault.at)
            last = aims.closing(run) if then else end
            for crash in self._states(run, range(fault.at + 1, last + 1)):
                self._recover(crash, recover)
            self._recover(Crash(run, run.live()), recover, crashed=False)

    def kill_in_a_row(self, script: Steps, then: Steps, times: int) -> None:
        for place, crash in enumerate(aims.kills_before_renames(self._record(script))):
            story: list[str] = []
            for number in range(1, times):
                story = [f"# killed as below, {number} times already"]
                start, model = History(crash.disk), self._model_at(crash)
                places = aims.kills_before_renames(self._record(script, start, model))
                previous, crash = crash, (places[place:] or places[-1:] or [crash])[0]
                if _listing(previous) == _listing(crash):
                    break  # Nothing is piling up.
            self._recover(crash, then, before=story)

    def once(self, script: Steps, choice: int) -> None:
        history = self._record(script)
        crashes = list(self._states(history, range(len(history.events) + 1)))
        crash = crashes[choice % len(crashes)]
        self._recover(crash, lambda: None)
        self.example.transcript[:] = [*self.prelude, *timeline(crash)]
        self.machine.open()

    def bytes_written(self, script: Steps) -> int:
        self.progress.crash_states = self.progress.crash_states or None  # Nothing is crashed here.
        history = self._record(script)
        events = (history.events[at] for call in aims.writing_calls(history) for at in call)
        return sum(len(event.data) for event in events if isinstance(event, Write))

    def _known(self, how: str) -> set[object]:
        known: set[object] = self.progress.memo.setdefault(f"calls {how}", set())
        return known

    def _record_after(self, first: Crash, again: Steps) -> History:
        start = first.aftermath()
        if not first.power_loss:
            start = replace(start, events=(*start.events, Mark("note", KILLED)))
        with self._told(first):
            return self._record(again, start, self._model_at(first))

    def _second_crashes(self, first: Crash, history: History) -> Iterator[Crash]:
        return self._states(history, aims.until_closing(history, first), self.width // 2)

    def _states(self, history: History, points: Container[int], width: int = 0) -> Iterator[Crash]:
        return crash_states(
            history,
            points=points,
            width=width or self.width,
            platform=PLATFORM,
            atomic_sectors=self._atomic_sectors,
        )

    def _record(
        self,
        steps: Steps,
        start: History | None = None,
        model: Any = None,
        fault: Fault | None = None,
    ) -> History:
        script = self._script(steps, self.model if model is None else model, fault is not None)
        try:
            history = self.recorder.record(script, self.machine.folder, start or self.origin, fault)
        except CannotRecord as unseen:
            if fault is None:
                self.example.context.memo["unrecordable"] = str(unseen)
            raise
        self.progress.crash_effort += RECORDING_COST[self.recorder.method]
        return history

    def _script(self, steps: Steps, model: Any, faulty: bool = False) -> Script:
        machine = self.machine

        def script(mark: Callable[[Mark], None]) -> None:
            self.example.rewind(self.prelude)
            machine.model = model
            with machine.marking(mark, faulty):
                try:
                    machine.open()
                    steps()
                except Exception:
                    with self.example.unlogged():
                        self._tidy_up()
                    raise
                # After a failed write, close() may well fail in its turn.
                self._tidy_up() if faulty else machine.shut_down()

        return script

    def _recover(
        self, crash: Crash, recover: Steps, before: list[str] | None = None, crashed: bool = True
    ) -> None:
        self.progress.crash_states = (self.progress.crash_states or 0) + 1
        self.progress.crash_effort += 1
        materialise(crash.disk, self.machine.folder)
        self.machine.model = self._model_at(crash, crashed)
        with self._told(crash, before, crashed):
            self.example.rewind(self.prelude)
            # All that a supervisor has to show, should the recovery hang.
            self.example.context.listener.logged(cause(crash))
            self.machine.open()
            recover()
            self.machine.shut_down()

    @contextmanager
    def _told(
        self, crash: Crash, before: list[str] | None = None, crashed: bool = True
    ) -> Iterator[None]:
        """Put the crash's timeline in front of whatever goes wrong after it."""
        try:
            yield
        except Violation as violation:
            self._power_was_lost = crash.power_loss or bool(before)
            story = timeline(crash)[: None if crashed else -1]
            prelude, since = map(str, self.prelude), self.example.lines()[len(self.prelude) :]
            violation.transcript = [*prelude, *(before or ()), *story, *since]
            raise

    def _model_at(self, crash: Crash, crashed: bool = True) -> Any:
        models = [mark.value for mark in crash.history.marks() if mark.value is not None]
        model = models[-1] if models else self.model
        return model.crashed() if crashed else model

    def _tidy_up(self) -> None:
        with suppress(StoreRaised):
            self.machine.shut_down()


def _listing(crash: Crash) -> dict[str, int]:
    return {path: len(crash.disk.data(node)) for path, node in crash.disk.walk()}
