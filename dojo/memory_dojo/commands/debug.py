"""`kata debug`"""

import shlex
import sys
from pathlib import Path

import typer

from memory_dojo.catalog import Kata, find_kata
from memory_dojo.checking.job import Job
from memory_dojo.commands.arguments import KataOrCurrent, Seed
from memory_dojo.course import check_file, current_kata
from memory_dojo.debugging.saving import RACE_LINE, files_of, save_race, save_rehearsal, save_script
from memory_dojo.debugging.script import CRASHED, Script
from memory_dojo.display import say, show_rows, text
from memory_dojo.progress.ledger import open_ledger
from memory_dojo.status import status_line
from memory_dojo.workspace import nearby, require_workspace
from memory_properties import Report, UsageError


def debug(kata: KataOrCurrent = None, seed: Seed = None) -> None:
    """Write the first failure as a script beside your file, to run or to step through with pdb.

    After a crash, the crashed directory is kept too. Exits 1 if nothing fails.
    """
    workspace = require_workspace()
    with open_ledger() as ledger:
        chosen = current_kata(workspace, ledger.records()) if kata is None else find_kata(kata)
    solution = workspace.solution(chosen)
    if chosen.starter != chosen.code:
        folder = nearby(solution.parent)
        raise UsageError(
            f"{solution.name} is no solution to step through. Try: pytest --pdb {folder}"
        )
    job = Job(chosen.name, nearby(solution), seed, fail_fast=True, as_code=True)
    with status_line() as progress:
        report = check_file(job, progress)
    if report.error is not None:
        raise UsageError(report.error)
    if not report.failures:
        say(f"Nothing fails in {chosen.name}, so there is no script to write.")
        raise typer.Exit(1)
    try:
        path = _save(chosen, report, solution.parent)
    except OSError as error:
        raise UsageError(f"Cannot write {error.filename}: {error.strerror}.") from None
    failure, python = report.failures[0], nearby(Path(sys.executable))
    can_step = RACE_LINE not in failure.detail
    say(f"{failure.name} fails. To see that again{', or to step through it' * can_step}:")
    for command in ([python, nearby(path)], [python, "-m", "pdb", nearby(path)])[: 1 + can_step]:
        show_rows([text(f"  {shlex.join(command)}", "cyan")])
    for crashed in sorted(files_of(path).glob(f"{CRASHED}*"))[-1:]:
        show_rows([text(f"The directory, as the crash left it: {nearby(crashed)}")])


def _save(kata: Kata, report: Report, folder: Path) -> Path:
    failure = report.failures[0]
    if not kata.is_a_store:
        return save_rehearsal(folder, failure.name, report.seed)
    if RACE_LINE in failure.detail:
        return save_race(folder, failure.name, failure.detail)
    return save_script(Script(failure), folder, failure.name, report.seed)
