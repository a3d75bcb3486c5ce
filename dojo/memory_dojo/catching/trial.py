"""One run of a learner's tests on one solution, in a supervised process."""

import threading
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace

from memory_dojo.checking.follow import follow
from memory_dojo.checking.forked import ForkedWorker
from memory_dojo.checking.job import Job
from memory_properties import UsageError
from memory_properties.supervising import new_sandbox

LOADING = "(loading the file)"


@dataclass(frozen=True)
class Trial(Job):
    worker = "memory_dojo.catching.worker"

    tests: str = ""
    #: The kata's own kata.py, whose `entry` gives way to the solution's `attribute`.
    starter: str = ""
    entry: str = ""
    attribute: str = ""
    leave_out: Sequence[str] = ()
    #: Whether `@example` runs, and whether a failure is shrunk.
    pins: bool = True
    shrink: bool = False
    #: The effort and the time that one test may take.
    budget: int = 0
    seconds: float = 30.0


@dataclass
class TestRun:
    name: str
    #: Why it failed, if it did.
    failure: str = ""
    #: Whether that was over an answer, and not because the test itself is broken.
    is_a_claim: bool = False
    #: Why it can say nothing about this solution on this machine.
    obstacle: str = ""
    #: Whether it ended the trial, by a hang or an exit.
    cut_short: bool = False
    #: How many examples Hypothesis ran, how many different calls they made, and their events.
    examples: int = 0
    variety: int = 0
    events: dict[str, int] = field(default_factory=dict)


def run_trial(trial: Trial, called_off: threading.Event) -> list[TestRun]:
    """The tests that ran, in order. A file that does not load gives one, named `LOADING`."""
    runs: list[TestRun] = []
    running, since = LOADING, time.monotonic()
    with (
        new_sandbox() as sandbox,
        closing(follow(replace(trial, sandbox=str(sandbox.root)), ForkedWorker)) as messages,
    ):
        for kind, content in messages:
            match kind:
                case "test":
                    running, since = content, time.monotonic()
                case "ran":
                    runs.append(TestRun(**content))
                case "error":
                    raise UsageError(content)
                case "cut short":
                    return [*runs, TestRun(running, f"It {content.what}.", cut_short=True)]
            if kind == "done" or called_off.is_set():
                break
            if time.monotonic() - since > trial.seconds:
                problem = f"It did not end within {trial.seconds:g} seconds."
                return [*runs, TestRun(running, problem, cut_short=True)]
    return runs
