"""`kata check`"""

import json
from pathlib import Path
from typing import Annotated

import typer

from memory_dojo.catalog import find_kata
from memory_dojo.checking.job import Job
from memory_dojo.checking.supervisor import run_check
from memory_dojo.course import check_in_workspace
from memory_dojo.display import complain, say
from memory_dojo.report_view import report_lines
from memory_dojo.workspace import require_workspace
from memory_properties import Report, UsageError
from memory_properties._report import EXIT_STATUS


def check(
    kata: Annotated[str, typer.Argument(metavar="KATA", help="A kata's name or number.")],
    solution: Annotated[
        Path | None, typer.Option(help="Check this file, not the one in the workspace.")
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Repeat the run that had this seed.")] = None,
    profile: Annotated[
        str | None, typer.Option(help="The effort: quick (the default), standard or thorough.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Check a solution. Exits 0 for pass, 1 for fail, 2 for error and 3 for cannot_check."""
    try:
        chosen = find_kata(kata)
        if solution is None:
            report = check_in_workspace(require_workspace(), chosen, seed=seed, profile=profile)
        else:
            report = run_check(Job(chosen.name, str(solution), seed, profile))
    except UsageError as error:
        report = Report(kata, seed or 0, profile or "quick", error=str(error))
    if as_json:
        print(json.dumps(report.to_dict()))
    else:
        print_report(report, str(solution) if solution else None)
    raise typer.Exit(EXIT_STATUS[report.verdict])


def print_report(report: Report, solution: str | None = None) -> None:
    if report.error is not None:
        return complain(report.error)
    for line, style in report_lines(report, solution):
        say(line, style)
