"""Timing a solution beside the floor and the references, in a supervised process."""

import os
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from memory_dojo.bench.device import scratch_folder
from memory_dojo.bench.verdicts import KATA
from memory_dojo.checking.follow import follow
from memory_dojo.checking.job import UNSTABLE_FOLDERS, Job
from memory_properties import UsageError
from memory_properties.supervising import Sandbox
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
    with closing(follow(job)) as messages:
        for kind, content in messages:
            if kind == "samples":
                found.append(content)
            elif kind != "tick":
                break
    match kind:
        case "done":
            return found
        case "writes_to" if not job.writes_to:
            return _follow(replace(job, writes_to=content))
        case "writes_to":
            raise _stopped(UNSTABLE_FOLDERS)
        case "cut short":
            raise _stopped(content.problem)
    raise _stopped(content)


def _stopped(problem: str) -> UsageError:
    return UsageError(f"The saves could not be timed.\n{problem}")
