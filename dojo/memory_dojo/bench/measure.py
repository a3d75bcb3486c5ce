"""Timing a solution beside the floor and the references, in a supervised process."""

import os
import re
import time
from dataclasses import dataclass, replace
from pathlib import Path

from memory_dojo.bench.device import scratch_folder
from memory_dojo.bench.verdicts import KATA
from memory_dojo.checking.job import CALL_SECONDS, LOAD_SECONDS, Job
from memory_dojo.checking.process import WorkerProcess
from memory_properties import UsageError
from memory_properties._frames import describe_line
from memory_properties._sandbox import Sandbox
from memory_reference import atomic_checkpoints, fast_checkpoints

BUILT_IN = {"kata 8 reference": atomic_checkpoints, "fast_checkpoints": fast_checkpoints}
SOLUTION = "your solution"

Samples = dict[str, list[float]]


@dataclass(frozen=True)
class BenchJob(Job):
    worker = "memory_dojo.bench.worker"
    #: About how long to spend on all the workloads together.
    seconds: float = 0.0


def measure(solution: Path | None, directory: Path, seconds: float) -> list[Samples]:
    """The time of each save, for each of `WORKLOADS`. A solution that breaks is a `UsageError`."""
    with scratch_folder(directory) as root:
        Sandbox(root).build()
        path = os.path.abspath(solution) if solution else ""
        return _follow(BenchJob(KATA, path, sandbox=str(root), seconds=seconds))


def _follow(job: BenchJob) -> list[Samples]:
    found: list[Samples] = []
    limit, heard = LOAD_SECONDS, time.monotonic()
    with WorkerProcess(job) as worker:
        while time.monotonic() - heard < limit + 1:
            for kind, content in worker.messages():
                heard = time.monotonic()
                limit = (content or CALL_SECONDS) if kind == "call" else LOAD_SECONDS
                if kind == "samples":
                    found.append(content)
                elif kind == "done":
                    return found
                elif kind == "writes_to" and not job.writes_to:
                    return _follow(replace(job, writes_to=content))
                elif kind == "error":
                    raise _stopped(content)
                elif kind == "exit":
                    raise _stopped(f"{_place(job, worker)}The process ended with status {content}.")
        raise _stopped(f"{_place(job, worker)}A call did not return within {limit:g} seconds.")


def _place(job: BenchJob, worker: WorkerProcess) -> str:
    found = re.search(rf'File "{re.escape(job.solution)}", line (\d+)', worker.stack())
    return f"{describe_line(job.solution, int(found[1]))}\n" if found else ""


def _stopped(problem: str) -> UsageError:
    return UsageError(f"The saves could not be timed.\n{problem}")
