"""Judging a file of tests: on the right solutions first, and then on the wrong ones."""

import os
import random
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from memory_dojo.catalog import Exercise, Kata, read_toml
from memory_dojo.catching.findings import Findings
from memory_dojo.catching.suspects import Suspect, lineup
from memory_dojo.catching.trial import LOADING, TestRun, Trial, run_trial
from memory_dojo.checking.forked import ForkedWorker, start_the_server
from memory_dojo.checking.job import Job
from memory_dojo.checking.supervisor import run_check
from memory_properties import Report, UsageError

T = TypeVar("T")

#: Called about ten times a second with how many solutions are done, and how many there are.
#: Whatever it raises stops the hunt.
Progress = Callable[[int, int], None]

WARM_UP = "memory_dojo.catching.warm_up"
LARGEST_FILE = 2**20
MOST_WORKERS = 8
KATA_BUDGET, EXERCISE_BUDGET = 15_000, 6_000  # For each test. See `effort.py`.
SHRINK_SECONDS = 5.0
LEAST_VARIETY = 10
FALSE_ALARM = "it fails on a right solution"
NO_PROPERTY = f"it must be a property, which calls the code in {LEAST_VARIETY} or more ways"


def hunt(
    kata: Kata, tests: Path, seed: int | None = None, progress: Progress | None = None
) -> Findings:
    """A file that cannot be used gives findings with `error` set."""
    seed = random.randrange(10**6) if seed is None else seed
    try:
        with _Hunt(kata, tests, seed, progress) as run:
            _require_tests(tests)
            start_the_server([WARM_UP])
            run.try_the_right_ones()
            run.try_the_wrong_ones()
            return run.findings
    except UsageError as error:
        return Findings(kata.name, seed, str(error))


def _require_tests(path: Path) -> None:
    if not path.is_file():
        raise UsageError(f"{path} is a folder." if path.is_dir() else f"There is no file {path}.")
    if path.suffix != ".py" or "::" in str(path):
        raise UsageError(f"pytest runs only a file whose name ends in .py, and {path} does not.")
    if path.stat().st_size > LARGEST_FILE:
        raise UsageError(f"{path.name} is larger than 1 MB, the limit for a file of tests.")
    if b"\0" in path.read_bytes():
        raise UsageError(f"{path.name} is not UTF-8 text. Is it UTF-16? Save it as UTF-8.")


class _Hunt:
    def __init__(self, kata: Kata, tests: Path, seed: int, progress: Progress | None) -> None:
        self.findings = Findings(kata.name, seed)
        self._kata, self._lineup, self._progress = kata, lineup(kata), progress
        is_exercise = isinstance(kata, Exercise)
        self._rules = read_toml(kata.folder / "rules.toml") if is_exercise else {}
        self._trial = Trial(
            kata.name,
            solution="",
            seed=seed,
            tests=os.path.abspath(tests),
            starter=str(kata.code),
            entry=str(kata.entry),
            budget=EXERCISE_BUDGET if is_exercise else KATA_BUDGET,
            pins=self._rules.get("pins_count", True),
        )
        self._pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_WORKERS))
        self._called_off = threading.Event()
        self._done = 0

    def __enter__(self) -> "_Hunt":
        return self

    def __exit__(self, *error: object) -> None:
        self._called_off.set()
        self._pool.shutdown(cancel_futures=True)

    def try_the_right_ones(self) -> None:
        findings, reference = self.findings, self._lineup.right[0]
        for suspect, runs in self._try_each(self._lineup.right):
            if suspect is reference:
                self._take_stock(runs)
            alarms = [run for run in runs if run.failure]
            if alarms and not (
                findings.false_alarms or suspect is reference or self._works(suspect)
            ):
                findings.not_judged.append(suspect)
            elif alarms:
                findings.false_alarms[suspect] = alarms
                findings.left_out |= dict.fromkeys((run.name for run in alarms), FALSE_ALARM)
                if alarms[-1].cut_short or alarms[-1].name == LOADING:
                    return self._called_off.set()  # Every other solution could take as long.
        for suspect, alarms in [*findings.false_alarms.items()][:1]:
            only = [alarms[0].name]
            shrunk = self._await(self._try(suspect, only=only, shrink=True, seconds=SHRINK_SECONDS))
            alarms[0] = next((it for it in shrunk if it.failure and not it.cut_short), alarms[0])

    def try_the_wrong_ones(self) -> None:
        findings, wrong = self.findings, self._lineup.wrong
        if self._called_off.is_set() or all(it.name in findings.left_out for it in findings.tests):
            findings.survived += wrong
        else:
            fail_fast = not self._rules.get("table")
            trials = self._try_each(wrong, leave_out=[*findings.left_out], fail_fast=fail_fast)
            for suspect, runs in trials:
                if failed := [run.name for run in runs if run.failure]:
                    findings.caught[suspect] = failed
                else:
                    findings.survived.append(suspect)
        # Only the first survivor is shown, so only it has to be one that can be caught here.
        while findings.survived and not findings.false_alarms:
            if nudge := self._nudge(first := findings.survived[0]):
                findings.survived[0] = replace(first, nudge=nudge)
                break
            findings.not_judged.append(findings.survived.pop(0))

    def _take_stock(self, runs: list[TestRun]) -> None:
        name = Path(self._trial.tests).name
        if not runs:
            raise UsageError(
                f"{name} has no tests. A test is a function whose name starts with test_."
            )
        if runs[0].name == LOADING:
            raise UsageError(f"{name} does not load.\n{runs[0].failure}")
        self.findings.tests = runs
        for run in runs:
            if self._rules.get("properties_only") and run.variety < LEAST_VARIETY:
                self.findings.left_out[run.name] = NO_PROPERTY

    def _works(self, right: Suspect) -> bool:
        """Some right solutions need what only some systems have."""
        return isinstance(self._kata, Exercise) or self._check(right).verdict not in (
            "fail",
            "error",
        )

    def _nudge(self, wrong: Suspect) -> str | None:
        """None if our own properties cannot catch it on this machine either."""
        if isinstance(self._kata, Exercise):
            answer = str(self._kata.reference)
            runs = [] if sys.platform == "linux" else self._await(self._try(wrong, tests=answer))
            return wrong.nudge if not runs or any(run.failure for run in runs) else None
        failures = self._check(wrong, wrong.caught_by).failures
        return f"It breaks this rule: {failures[0].law}" if failures else None

    def _check(self, suspect: Suspect, *only: str) -> Report:
        job = Job(self._kata.name, str(suspect.path), 0, None, only, True, for_a_reader=False)
        return run_check(job, lambda *_: self._show_progress(), ForkedWorker)

    def _try_each(
        self, suspects: list[Suspect], **how: Any
    ) -> Iterator[tuple[Suspect, list[TestRun]]]:
        """Several at once, and their results in order."""
        for suspect, trial in [(each, self._try(each, **how)) for each in suspects]:
            yield suspect, self._await(trial)
            self._done += 1

    def _try(self, suspect: Suspect, **how: Any) -> Future[list[TestRun]]:
        trial = replace(self._trial, solution=str(suspect.path), attribute=suspect.attribute, **how)
        return self._pool.submit(run_trial, trial, self._called_off)

    def _await(self, future: Future[T]) -> T:
        self._show_progress()
        while not wait([future], timeout=0.1).done:
            self._show_progress()
        return future.result()

    def _show_progress(self) -> None:
        if self._progress is not None:
            self._progress(self._done, len(self._lineup.right) + len(self._lineup.wrong))
