"""Crash-testing a function that fits no kata."""

import sys
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from pathlib import Path
from textwrap import indent

from memory_properties._frames import describe_error
from memory_properties.crash.events import CannotRecord, History, Mark
from memory_properties.crash.folders import materialise, read_disk, scratch
from memory_properties.crash.recorder import Recorder
from memory_properties.crash.states import Crash, crash_states
from memory_properties.crash.timeline import timeline

__all__ = ["CannotRecord", "CrashFailure", "CrashSummary", "crash_test"]


class CrashFailure(AssertionError):
    """A crash left a state that `check` did not accept. The message is its timeline."""


@dataclass(frozen=True)
class CrashSummary:
    states: int
    #: "in-process" or "strace".
    recorder: str


def crash_test(
    write: Callable[[Path, Callable[[str], None]], object],
    check: Callable[[Path, list[str]], object],
    *,
    setup: Callable[[Path], object] | None = None,
    platform: str = sys.platform,
) -> CrashSummary:
    """Call `check(directory, promises)` on each state that a crash in `write` could leave.

    `write(directory, promise)` calls `promise("some text")` wherever its caller would be told that
    something is safe, and `promises` lists those made before the crash. It may run more than once.
    `check` fails by raising or by returning False. What `setup(directory)` writes is durable.
    `platform` picks the rules, by the names of `sys.platform`.

    Raises `CrashFailure`, or `CannotRecord` if some of the writing could not be seen.
    """
    __tracebackhide__ = True
    if platform not in (sys.platform, "linux", "darwin", "win32"):
        raise ValueError(f'platform must be "linux", "darwin" or "win32", not {platform!r}.')
    recorder = Recorder()
    with scratch() as directory:

        def script(mark: Callable[[Mark], None]) -> None:
            _plain(write(directory, lambda text: mark(Mark("ack", f"promise({text!r})", text))))

        if setup:
            _plain(setup(directory))
        start = History(read_disk([directory]))
        while True:
            history = recorder.record(script, directory, start)
            if len(history.marks()) == len(history.events):
                raise CannotRecord("write changed nothing in the directory that it was given.")
            for states, crash in enumerate(crash_states(history, platform=platform), 1):  # noqa: B007
                if problem := _problem(crash, check, directory):
                    break
            else:
                return CrashSummary(states, recorder.method)
            if not (crash.power_loss and recorder.missed_syncs(script, directory, start)):
                raise CrashFailure("\n".join(["", *timeline(crash), indent(problem, "  ")]))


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
