"""`kata check`"""

import json
from pathlib import Path
from typing import Annotated

import typer

from memory_dojo.catalog import Exercise, Kata, all_katas, find_kata
from memory_dojo.checking.job import Job
from memory_dojo.commands.arguments import AsJson, OptionalKata, Seed
from memory_dojo.course import check_file, check_in_workspace, clears
from memory_dojo.display import console, say
from memory_dojo.progress.ledger import Ledger, open_ledger
from memory_dojo.report_view import STYLES, first_failure, print_report, summary
from memory_dojo.status import status_line
from memory_dojo.workspace import Workspace, nearby, require_workspace
from memory_properties import Report, UsageError
from memory_properties.supervising import (
    EXIT_STATUS,
    FORMAT,
    PROFILES,
    SYMBOLS,
    Verdict,
    profile_named,
)

WORST_FIRST: tuple[Verdict, ...] = ("error", "fail", "cannot_check", "pass")


def check(
    kata: OptionalKata = None,
    every: Annotated[bool, typer.Option("--all", help="Check every kata.")] = False,
    solution: Annotated[
        Path | None,
        typer.Option(help="Check this file, not the one in the workspace. Records no progress."),
    ] = None,
    seed: Seed = None,
    profile: Annotated[
        str | None,
        typer.Option(
            help="The effort: quick (the default), standard or thorough.",
            autocompletion=lambda: list(PROFILES),
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Check a solution. Exits 0 for pass, 1 for fail, 2 for error and 3 for cannot_check."""
    if not as_json:
        console()  # Importing rich now costs nothing, since the worker is still starting.
    with open_ledger() as ledger:
        try:
            profile_named(profile or "quick")
            if every and (kata is not None or solution is not None):
                raise UsageError("--all checks the whole workspace: give no KATA or --solution.")
            if every:
                raise typer.Exit(EXIT_STATUS[_check_all(ledger, seed, profile, as_json)])
            if kata is None:
                raise UsageError("Name a kata, as in `kata check 1`, or use `kata check --all`.")
            chosen = find_kata(kata)
            if solution is None:
                workspace = require_workspace()
                report = attempt(workspace, chosen, ledger, seed, profile)
            elif isinstance(chosen, Exercise):
                raise UsageError(f"For an exercise, use: kata catch {chosen.id} --tests FILE")
            else:
                with status_line() as progress:
                    report = check_file(Job(chosen.name, str(solution), seed, profile), progress)
        except UsageError as error:
            report = Report(kata or "", seed or 0, profile or "quick", error=str(error))
        if as_json:
            print(json.dumps(report.to_dict()))
        else:
            print_report(report, str(solution) if solution else None)
            if solution is None and report.error is None:
                say_next_step(workspace, chosen, report, ledger)
    raise typer.Exit(EXIT_STATUS[report.verdict])


def attempt(
    workspace: Workspace,
    kata: Kata,
    ledger: Ledger,
    seed: int | None = None,
    profile: str | None = None,
) -> Report:
    """Check the learner's file, and count that."""
    with status_line() as progress:
        report = check_in_workspace(workspace, kata, seed=seed, profile=profile, progress=progress)
    if workspace.has(kata):
        ledger.attempted(kata, clears(report))
    return report


def say_next_step(workspace: Workspace, kata: Kata, report: Report, ledger: Ledger) -> None:
    if clears(report):
        if not report.passed:
            say("What this platform cannot judge is not held against you.")
        xp = ledger.records()[kata.number].xp
        say(f"Passed, for {xp} XP. Run `{kata.watcher}` to go on.", "bold")
    elif report.failures:
        path = nearby(workspace.solution(kata))
        say(f"Edit {path} and check again.")
        if kata.starter == kata.code:
            say(f"To step through it: kata debug {kata.id} --seed {report.seed}")
        say(f"For a hint: kata hint {kata.id} --seed {report.seed}")


def _check_all(ledger: Ledger, seed: int | None, profile: str | None, as_json: bool) -> Verdict:
    workspace = require_workspace()
    reports = []
    for kata in all_katas():
        reports.append(report := attempt(workspace, kata, ledger, seed, profile))
        if not as_json:
            line = f"{SYMBOLS[report.verdict]} {kata.number:2} {_in_brief(report)}"
            say(line, STYLES[report.verdict].removeprefix("bold "))
    verdict = min((report.verdict for report in reports), key=WORST_FIRST.index)
    if as_json:
        katas = [report.to_dict() for report in reports]
        print(json.dumps({"format": FORMAT, "verdict": verdict, "katas": katas}))
    else:
        left = [report.kata for report in reports if not clears(report)]
        advice = f" Next: kata check {left[0]}" if left else ""
        say(f"{len(reports) - len(left)} of {len(reports)} katas pass.{advice}", "bold")
    return verdict


def _in_brief(report: Report) -> str:
    if report.error is not None:
        return f"{report.kata}: error ({report.error.splitlines()[0]})"
    first = first_failure(report)
    return f"{report.kata}: {report.verdict} at {first.name}" if first else summary(report)
