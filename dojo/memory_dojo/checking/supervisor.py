"""Checking a solution file. Only a finished run is a verdict: an exit or a hang is a failure."""

import random
import re
import signal
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from textwrap import indent
from typing import Any

from memory_dojo.checking.job import CALL_SECONDS, Job
from memory_dojo.checking.process import WorkerProcess
from memory_properties import Report, Result, UsageError
from memory_properties._frames import describe_line
from memory_properties._profiles import profile_named
from memory_properties._sandbox import new_sandbox
from memory_properties._show import folded, printable

SILENCE_SECONDS = 120.0

#: Called about ten times a second with the report so far, the property being judged, and how many
#: there are. Whatever it raises stops the check.
Progress = Callable[[Report, str, int], None]
Start = Callable[[Job], WorkerProcess]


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
                raise UsageError("OPTIONS['writes_to'] must name the same folders on every run.")
    except UsageError as error:
        report.error = str(error)
    return report


class _Supervision:
    """Follows one worker, and fills in `report` as its messages arrive."""

    def __init__(self, job: Job, report: Report) -> None:
        self.job, self.report = job, report
        self.laws: dict[str, str] = {}
        self.law = ""
        self.examples = 0
        self.transcript: list[str] = []
        self.call_limit: float | None = None

    def follow(self, progress: Progress | None, start: Start) -> list[str]:
        """Returns the further folders that the solution writes to, if it needs a new worker."""
        with (
            new_sandbox() as sandbox,
            start(replace(self.job, sandbox=str(sandbox.root))) as worker,
        ):
            heard = shown = time.monotonic()
            while True:
                for kind, content in (messages := worker.messages()):
                    if kind == "exit":
                        self._cut_short(_describe_exit(content), worker)
                    else:
                        self._note(kind, content)
                    if kind == "plan" and progress is not None:
                        progress(self.report, self.law, len(self.laws))  # Even in a brief check.
                    if kind in ("exit", "report", "writes_to"):
                        return content if kind == "writes_to" else []
                now = time.monotonic()
                limit = self.call_limit or SILENCE_SECONDS
                if messages:
                    heard = now
                elif now - heard > limit:
                    self._cut_short(f"did not return within {limit:g} seconds", worker)
                    return []
                if progress is not None and now - shown > 0.09:
                    shown = now
                    progress(self.report, self.law, len(self.laws))

    def _note(self, kind: str, content: Any) -> None:
        match kind:
            case "line":
                self.transcript.append(content)
            case "call":
                self.call_limit = content or CALL_SECONDS
            case "return":
                self.call_limit = None
            case "example":
                self.transcript, self.examples = [], self.examples + 1
            case "law":
                self.law, self.examples = content, 0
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

    def _cut_short(self, what: str, worker: WorkerProcess) -> None:
        stack = worker.stack()
        places = re.findall(rf'File "{re.escape(self.job.solution)}", line (\d+)', stack)
        problem = "\n".join([*(describe_line(self.job.solution, int(n)) for n in places[:1]), what])
        if not self.law and self.call_limit:
            raise UsageError(f"{Path(self.job.solution).name} does not load.\n{problem}")
        if not self.law or (what.startswith("did not") and not self.call_limit):
            raise UsageError(f"The checker itself {what}.\n{printable(stack[-2000:])}".rstrip())
        calls = indent("\n".join(folded(self.transcript)), "  ")
        detail = f"{calls}\n{indent(problem, '    ')}\nEvery call has to return or raise, and soon."
        results = {result.name: result for result in self.report.properties}
        results[self.law] = Result(self.law, "fail", self.examples, detail, self.laws[self.law])
        skipped = f"Not run, since the check ended in {self.law}."
        self.report.properties = [
            results.get(name) or Result(name, "cannot_check", 0, skipped, law, obstacle="store")
            for name, law in self.laws.items()
        ]


def _describe_exit(status: int) -> str:
    if status < 0:
        return f"was killed by signal {-status} ({signal.strsignal(-status)})"
    return f"ended the process, with exit status {status}"
