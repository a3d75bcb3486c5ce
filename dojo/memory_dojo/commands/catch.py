"""`kata catch`"""

import json
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from memory_dojo.catalog import Exercise, Kata, find_kata
from memory_dojo.commands.arguments import AsJson, KataName, Seed
from memory_dojo.course import catch_with
from memory_dojo.display import complain, say, show_rows, text
from memory_dojo.progress.ledger import Ledger, open_ledger
from memory_dojo.status import status_line
from memory_dojo.workspace import nearby, require_workspace
from memory_properties import UsageError
from memory_properties.supervising import EXIT_STATUS

if TYPE_CHECKING:
    from memory_dojo.catching.findings import Findings


def catch(
    kata: KataName,
    tests: Annotated[
        Path | None, typer.Option(help="Judge this file, not the workspace's test_kata.py.")
    ] = None,
    seed: Seed = None,
    reveal: Annotated[
        int | None, typer.Option(metavar="N", help="Only tell the mistake of suspect N.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Judge your tests: they should pass on each right solution, and catch each wrong one.

    Exits 0 if they do, 1 if they do not, and 2 if the file does not load or has no tests.
    """
    from memory_dojo.catching.findings import Findings

    if reveal is not None:
        return _reveal(find_kata(kata), reveal)
    with open_ledger() as ledger:
        try:
            chosen = find_kata(kata)
            path = tests or Path(nearby(require_workspace().tests(chosen)))
            with status_line() as progress:
                findings = catch_with(chosen, path, seed, progress)
        except UsageError as error:
            findings = Findings(kata, seed or 0, str(error))
        else:
            if isinstance(chosen, Exercise) and tests is None and path.exists():
                ledger.attempted(chosen, findings.verdict == "pass")
        if as_json:
            print(json.dumps(findings.to_dict()))
        elif findings.error is not None:
            complain(findings.error)
        else:
            _show(chosen, findings, tests, ledger)
    raise typer.Exit(EXIT_STATUS[findings.verdict])


def _show(kata: Kata, findings: "Findings", tests: Path | None, ledger: Ledger) -> None:
    from memory_dojo.catching.view import findings_lines

    for line in findings_lines(kata, findings):
        say(*line)
    if findings.verdict == "pass":
        if isinstance(kata, Exercise) and tests is None:
            say(f"Passed, for {ledger.records()[kata.number].xp} XP. Run `kata track` to go on.")
        return
    if isinstance(kata, Exercise):
        say(f"For a hint: kata hint {kata.id}", "dim")
    elif not findings.false_alarms:
        say(f"For its mistake: kata catch {kata.id} --reveal {findings.survived[0].number}", "dim")
    words = ["kata", "catch", kata.id, *(["--tests", str(tests)] if tests else [])]
    show_rows([text(f"Again: {shlex.join(words)} --seed {findings.seed}", "dim")])


def _reveal(kata: Kata, number: int) -> None:
    from memory_dojo.catching.suspects import lineup

    if isinstance(kata, Exercise):
        raise UsageError(f"In an exercise, the hint tells the mistake: kata hint {kata.id}")
    wrong = lineup(kata).wrong
    if not 1 <= number <= len(wrong):
        raise UsageError(f"There is no suspect {number}. They are numbered 1 to {len(wrong)}.")
    suspect = wrong[number - 1]
    say(f"Suspect {number} is {suspect.name}", "bold")
    say(suspect.mistake)
    show_rows([text(f"Its source: {suspect.path}", "dim")])
