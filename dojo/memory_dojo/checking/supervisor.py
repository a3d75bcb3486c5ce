"""Checking a solution file. Only a finished run is a verdict: an exit or a hang is a failure."""

import random
import shlex
import sys
import sysconfig
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from textwrap import indent
from typing import Any

from memory_dojo.checking.follow import CutShort, Start, follow
from memory_dojo.checking.job import UNSTABLE_FOLDERS, Job
from memory_dojo.checking.process import WorkerProcess
from memory_properties import Report, Result, UsageError
from memory_properties.supervising import (
    TOO_MUCH_MEMORY,
    folded,
    new_sandbox,
    printable,
    profile_named,
)

#: Called about ten times a second with the report so far, the property being judged, and how many
#: there are. Whatever it raises stops the check.
Progress = Callable[[Report, str, int], None]

UNLIMITED = "In your own process, check() and tests() have no such limit."
RUNAWAY = f"Does something grow without end? {UNLIMITED}"


def run_check(job: Job, progress: Progress | None = None, start: Start = WorkerProcess) -> Report:
    """Judge `job.solution`. A file that cannot be used gives a report with `error` set."""
    path = Path(job.solution)
    job = replace(job, solution=str(path.absolute()), fallback_seed=random.randrange(10**6))
    seed = job.fallback_seed if job.seed is None else job.seed
    report = Report(job.kata, seed, job.profile or "quick")
    try:
        profile_named(report.profile)
        if not path.is_file():
            raise UsageError(
                f"{path} is a folder." if path.is_dir() else f"There is no file {path}."
            )
        # Only the loaded file can say where else it writes, and confinement cannot be loosened.
        if more := _Supervision(job, report).follow(progress, start):
            again = _Supervision(replace(job, writes_to=more), report).follow(progress, start)
            if again:
                raise UsageError(UNSTABLE_FOLDERS)
    except UsageError as error:
        report.error = str(error)
    return report


class _Supervision:
    """Follows one worker, and fills in `report` as its messages arrive."""

    def __init__(self, job: Job, report: Report) -> None:
        self.job, self.report = job, report
        self.laws: dict[str, str] = {}
        self.law = ""

    def follow(self, progress: Progress | None, start: Start) -> list[str]:
        """Returns the further folders that the solution writes to, if it needs a new worker."""
        with (
            new_sandbox() as sandbox,
            closing(follow(replace(self.job, sandbox=str(sandbox.root)), start)) as messages,
        ):
            shown = time.monotonic()
            for kind, content in messages:
                self._note(kind, content)
                if kind in ("cut short", "report", "writes_to"):
                    break
                # The plan is shown even in a brief check.
                if progress is not None and (kind == "plan" or time.monotonic() - shown > 0.09):
                    shown = time.monotonic()
                    progress(self.report, self.law, len(self.laws))
        return content if kind == "writes_to" else []

    def _note(self, kind: str, content: Any) -> None:
        match kind:
            case "law":
                self.law = content
            case "cut short":
                self._cut_short(content)
            case "result":
                self.report.properties.append(Result(**content))
            case "plan":
                self.report.seed, self.report.profile = content["seed"], content["profile"]
                self.laws = content["laws"]
            case "report":
                self.report.properties = [Result(**each) for each in content["properties"]]
                self.report.options = content.get("options", {})
                self.report.notes = content.get("notes", [])
            case "error":
                raise UsageError(content)

    def _cut_short(self, end: CutShort) -> None:
        if problem := self._no_verdict(end):
            raise UsageError(problem)
        calls = indent("\n".join(folded(end.transcript)), "  ")
        rule = (
            RUNAWAY
            if end.what == TOO_MUCH_MEMORY
            else "Every call has to return or raise, and soon."
        )
        detail = "\n".join([calls, indent(end.problem, "    "), rule])
        results = {result.name: result for result in self.report.properties}
        results[self.law] = Result(self.law, "fail", end.examples, detail, self.laws[self.law])
        skipped = f"Not run, since the check ended in {self.law}."
        self.report.properties = [
            results.get(name) or Result(name, "cannot_check", 0, skipped, law, obstacle="store")
            for name, law in self.laws.items()
        ]

    def _no_verdict(self, end: CutShort) -> str | None:
        """What to tell the user, if no call of the store is to blame for this end."""
        name = Path(self.job.solution).name
        if end.what == TOO_MUCH_MEMORY and not (self.law and end.in_a_call):
            return f"The check of {name} {end.what}.\n{UNLIMITED}"
        if end.stopped and end.in_a_call and (not self.law or end.while_importing):
            return f"{name} does not load.\n{end.problem}\n{_compile_first()}\n{UNLIMITED}"
        if not self.law and end.in_a_call:
            return f"{name} does not load.\n{end.problem}"
        if not self.law or (end.stopped and not end.in_a_call):
            return f"The checker itself {end.what}.\n{printable(end.stack[-2000:])}".rstrip()
        return None


def _compile_first() -> str:
    command = shlex.join([sys.executable, "-m", "compileall", "-q", sysconfig.get_path("purelib")])
    return f"A large library loads slowly without bytecode. Make that once with:\n  {command}"
