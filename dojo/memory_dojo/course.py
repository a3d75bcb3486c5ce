"""Checking the learner's own file for a kata."""

from dataclasses import replace

from memory_dojo.catalog import Kata
from memory_dojo.checking.job import Job
from memory_dojo.checking.supervisor import Progress, run_check
from memory_dojo.workspace import Workspace, nearby
from memory_properties import Report


def check_in_workspace(
    workspace: Workspace,
    kata: Kata,
    *,
    seed: int | None = None,
    profile: str | None = None,
    progress: Progress | None = None,
) -> Report:
    path = workspace.solution(kata)
    report = run_check(Job(kata.name, nearby(path), seed, profile), progress)
    if not path.exists():
        return replace(report, error=f"{report.error} `kata init` brings back missing starters.")
    # A team may leave a method out. A learner has to write them all.
    for result in report.properties:
        if result.obstacle == "method":
            return replace(report, error=result.detail, properties=[])
    return report
