"""Checking the learner's own file for a kata, and finding their place in the course."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from memory_dojo.catalog import Exercise, Kata, all_katas
from memory_dojo.checking.follow import Start
from memory_dojo.checking.job import Job
from memory_dojo.checking.standby import HEAD_START
from memory_dojo.checking.supervisor import Progress, run_check
from memory_dojo.imports import imports_the_reference
from memory_dojo.progress.record import Record
from memory_dojo.signals import signals_held
from memory_dojo.workspace import Workspace, nearby
from memory_properties import Report

if TYPE_CHECKING:
    from memory_dojo.catching.findings import Findings

OPTIONS_NOTE = "OPTIONS is for a team's store. While the file sets it, a pass earns no XP."
REFERENCE_NOTE = "While the file imports the reference solution, a pass earns no XP."


def check_file(
    job: Job, progress: Progress | None = None, start: Start = HEAD_START.start
) -> Report:
    """`run_check`, which a signal stops only where nothing is left behind."""
    with signals_held() as leave_if_asked:

        def step(report: Report, law: str, total: int) -> None:
            leave_if_asked()
            if progress is not None:
                progress(report, law, total)

        return run_check(job, step, start)


def catch_with(
    kata: Kata, tests: Path, seed: int | None = None, progress: Progress | None = None
) -> "Findings":
    """`hunt`, which a signal stops only where nothing is left behind."""
    from memory_dojo.catching.hunt import hunt

    with signals_held() as leave_if_asked:

        def step(done: int, total: int) -> None:
            leave_if_asked()
            if progress is not None:
                progress(
                    Report(kata.name, 0, "quick"), f"solution {min(done + 1, total)} of {total}", 0
                )

        return hunt(kata, tests, seed, step)


def check_exercise(
    exercise: Kata, tests: Path, seed: int | None, progress: Progress | None
) -> Report:
    from memory_dojo.catching.view import as_report

    return as_report(exercise, catch_with(exercise, tests, seed, progress))


def check_in_workspace(
    workspace: Workspace,
    kata: Kata,
    *,
    seed: int | None = None,
    profile: str | None = None,
    fail_fast: bool = False,
    progress: Progress | None = None,
    start: Start = HEAD_START.start,
) -> Report:
    path = nearby(workspace.solution(kata))
    if isinstance(kata, Exercise):
        report = check_exercise(kata, Path(path), seed, progress)
    else:
        job = Job(kata.name, path, seed, profile, fail_fast=fail_fast, is_a_learners=True)
        report = check_file(job, progress, start)
    if not workspace.has(kata):
        return replace(report, error=f"{report.error} `kata init` brings back missing starters.")
    # A team may leave a method out. A learner has to write them all.
    for result in report.properties:
        if result.obstacle == "method":
            return replace(report, error=result.detail, properties=[])
    if report.options.keys() - {"seed", "profile"}:
        report.notes.append(OPTIONS_NOTE)
    if clears(report) and imports_the_reference(workspace.solution(kata)):
        report.notes.append(REFERENCE_NOTE)
    return report


def earns_nothing(report: Report) -> bool:
    return OPTIONS_NOTE in report.notes or REFERENCE_NOTE in report.notes


def clears(report: Report) -> bool:
    """Whether the kata counts as passed. What this platform cannot judge is not held against it."""
    if report.verdict not in ("pass", "cannot_check") or earns_nothing(report):
        return False
    return all(it.verdict == "pass" or it.obstacle == "platform" for it in report.properties)


def unsolved(
    workspace: Workspace | None, records: Mapping[int, Record], course: list[Kata] | None = None
) -> list[Kata]:
    """The katas not yet passed, and those that are back at their starter, in order."""
    return [
        kata
        for kata in course or all_katas()
        if not records[kata.number].passed or (workspace and not workspace.is_begun(kata))
    ]


def current_kata(
    workspace: Workspace | None, records: Mapping[int, Record], course: list[Kata] | None = None
) -> Kata:
    return next(iter(unsolved(workspace, records, course)), (course or all_katas())[-1])
