"""Chooses a recorder, and trusts no recording that does not reproduce the real folders."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from memory_properties.crash import hooks, shim, strace
from memory_properties.crash.events import CannotRecord, Disk, Fault, History, Script, Sync
from memory_properties.crash.folders import materialise, no_collections, read_disk
from memory_properties.crash.in_process import InProcess, TooManyFiles

Method = Literal["in-process", "strace"]


@dataclass
class Recorder:
    """Starts in process, which is quicker, and stays with strace once that has been needed."""

    method: Method = "in-process"
    automatic: bool = True
    #: Whether to try strace also where recording in process is merely slow.
    impatient: bool = False
    _sees_all_syncs: bool = False

    def record(
        self,
        script: Script,
        directory: Path,
        after: History | None = None,
        fault: Fault | None = None,
    ) -> History:
        """Put `directory` in the state that `after` ends in, run `script`, and extend the history.

        The script may be run again. Raises CannotRecord rather than return half the truth.
        """
        after = after or History()
        start, known = after.live(), len(after.events)
        materialise(start, directory)
        aimed = fault and replace(fault, at=fault.at - known)
        try:
            with hooks.own_mount(directory):
                run, problem = self.watch(script, [directory], start, aimed)
        except TooManyFiles:
            return self._record_many_files(script, directory, after)
        if problem:
            raise CannotRecord(problem)
        faults = tuple(replace(each, at=each.at + known) for each in run.faults)
        return History(after.base, after.events + run.events, faults)

    def _record_many_files(self, script: Script, directory: Path, after: History) -> History:
        """With strace, whose cost does not grow with their number. If that fails, slowly."""
        with suppress(CannotRecord):
            history = Recorder("strace").record(script, directory, after)
            self.method = "strace"
            return history
        self.impatient = False
        return self.record(script, directory, after)

    def missed_syncs(self, script: Script, directory: Path, after: History) -> bool:
        """Ask before blaming a power loss: could the code have synced behind our back?

        `partial(os.fsync)` from before the shim does, and so does a C extension. If strace sees
        more syncs, it is used from now on.
        """
        if self.method == "strace" or not self.automatic or self._sees_all_syncs:
            return False
        try:
            if not strace.installed():
                raise CannotRecord(strace.REMEDY)
            theirs, ours = (
                _amount_synced(each.record(script, directory, after))
                for each in (Recorder("strace"), self)
            )
        except CannotRecord as obstacle:
            if not shim.came_first():
                raise CannotRecord(
                    "A power loss seems to lose data, but the code was imported before the "
                    f"recorder and may sync unseen. {obstacle} Or call "
                    "memory_properties.crash.shim.install() before importing it."
                ) from None
        else:
            if theirs > ours:
                self.method = "strace"
                return True
        self._sees_all_syncs = True
        return False

    @no_collections()
    def watch(
        self, script: Script, folders: Sequence[Path], start: Disk, fault: Fault | None = None
    ) -> tuple[History, str | None]:
        """Run `script` on folders that hold `start`. Gives what was seen, and any doubt."""
        recording = (
            InProcess(folders, start.copy(), fault, self.impatient and strace.installed())
            if self.method == "in-process"
            else strace.Strace(folders, start.copy(), fault)
        )
        recording.run(script)
        run = History(start, tuple(recording.events), tuple(recording.faults))
        unseen = recording.unseen or _mismatch(run.live(), folders)
        if not unseen:
            return run, None
        problem = f"Not all file operations can be seen: {unseen}."
        if self.method == "strace":
            return run, f"{problem} Only ordinary writes, by this process or its children, can."
        if not (self.automatic and strace.installed()):
            return run, f"{problem} {strace.REMEDY}"
        if fault:  # It is aimed in this recorder's terms.
            return run, problem
        self.method = "strace"
        for root, folder in enumerate(folders):
            materialise(start, folder, root)
        return self.watch(script, folders, start)


def _amount_synced(history: History) -> int:
    """In process, an O_DSYNC write shows only where it changes bytes, so its length counts too."""
    return sum(1 + len(it.span or ()) for it in history.events if isinstance(it, Sync))


def _mismatch(replayed: Disk, folders: Sequence[Path]) -> str | None:
    real = read_disk(folders)
    for root in range(len(folders)):
        if differing := replayed.files(root).items() ^ real.files(root).items():
            return f"replaying them does not reproduce {min(path for path, _ in differing)}"
    return None
