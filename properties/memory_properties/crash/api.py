"""Crash-testing a function that fits no kata."""

import logging
import sys
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from pathlib import Path
from textwrap import indent

from memory_properties._base.frames import describe_error
from memory_properties._isolation.hooks import one_check_at_a_time
from memory_properties.crash.events import CannotRecord, History, Mark
from memory_properties.crash.folders import materialise, read_disk, scratch
from memory_properties.crash.plan import Plan, plan
from memory_properties.crash.recorder import Recorder
from memory_properties.crash.states import Crash
from memory_properties.crash.tears import NEEDS_A_TORN_SECTOR
from memory_properties.crash.timeline import timeline

__all__ = ["CannotRecord", "CrashFailure", "CrashSummary", "crash_test"]


class CrashFailure(AssertionError):
    """A crash left a state that `check` did not accept. The message is its timeline."""


@dataclass(frozen=True)
class CrashSummary:
    states: int
    #: "in-process" or "strace".
    recorder: str
    #: A sentence on the crashes that were not tried, if the history was too long for all.
    left_out: str = ""


def crash_test(
    write: Callable[[Path, Callable[[str], None]], object],
    check: Callable[[Path, list[str]], object],
    *,
    setup: Callable[[Path], object] | None = None,
    platform: str = sys.platform,
    atomic_sectors: bool = False,
    effort: float = 1,
) -> CrashSummary:
    """Call `check(directory, promises)` on each state that a crash in `write` could leave.

    `write(directory, promise)` calls `promise("some text")` wherever its caller would be told that
    something is safe, and `promises` lists those made before the crash. It may run more than once.
    `check` fails by raising or by returning False. What `setup(directory)` writes is durable.
    `platform` picks the rules, by the names of `sys.platform`. With `atomic_sectors`, a write is
    torn only between 512-byte sectors.

    Of a long history only a sample is tried, and the summary's `left_out` says so. `effort=10`
    allows ten times the work, and `effort=math.inf` leaves nothing out.

    Raises `CrashFailure`, or `CannotRecord` if some of the writing could not be seen.
    """
    __tracebackhide__ = True
    if platform not in (sys.platform, "linux", "darwin", "win32"):
        raise ValueError(f'platform must be "linux", "darwin" or "win32", not {platform!r}.')
    if not effort > 0:
        raise ValueError(f"effort must be above 0, not {effort!r}.")
    recorder = Recorder(impatient=True)
    with one_check_at_a_time, scratch() as directory:

        def script(mark: Callable[[Mark], None]) -> None:
            _plain(write(directory, lambda text: mark(Mark("ack", f"promise({text!r})", text))))

        def explore(planned: Plan, atomic_sectors: bool) -> int | _Rejected:
            states = 0
            for crash in planned.crashes(atomic_sectors):
                if problem := _problem(crash, check, directory):
                    return _Rejected(crash, problem)
                states += 1
            return states

        if setup:
            _plain(setup(directory))
        start = History(read_disk([directory]))
        while True:
            history = recorder.record(script, directory, start)
            if len(history.marks()) == len(history.events):
                raise CannotRecord("write changed nothing in the directory that it was given.")
            planned = plan(history, platform, effort)
            found = explore(planned, atomic_sectors)
            if isinstance(found, int):
                if planned.left_out:
                    # Few callers read the summary, and a warning would fail under `-W error`.
                    logging.getLogger(__package__).warning(
                        "crash_test passed on a sample. %s Raise effort= for more.",
                        planned.left_out,
                    )
                return CrashSummary(found, recorder.method, planned.left_out)
            # Blame a torn sector only if there is no failure without one.
            if found.crash.tears_a_sector and isinstance(
                other := explore(planned, True), _Rejected
            ):
                found = other
            if not (found.crash.power_loss and recorder.missed_syncs(script, directory, start)):
                raise CrashFailure(found.describe())


@dataclass(frozen=True)
class _Rejected:
    crash: Crash
    problem: str

    def describe(self) -> str:
        remedy = [NEEDS_A_TORN_SECTOR] if self.crash.tears_a_sector else []
        return "\n".join(["", *timeline(self.crash), indent(self.problem, "  "), *remedy])


def _problem(crash: Crash, check: Callable[[Path, list[str]], object], directory: Path) -> str:
    materialise(crash.disk, directory)
    try:
        verdict = check(directory, [mark.value for mark in crash.history.marks()])
    except Exception as error:
        return describe_error(error)
    return "check returned False" if _plain(verdict) is False else ""


def _plain(result: object) -> object:
    # A coroutine that is never awaited would check nothing, and pass.
    if isinstance(result, Coroutine):
        result.close()
        raise TypeError("crash_test takes plain functions. Wrap a coroutine in asyncio.run().")
    return result
