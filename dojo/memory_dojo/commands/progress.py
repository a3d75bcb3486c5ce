"""`kata list` and `kata forget`"""

import json
import os
from typing import Annotated

import typer

from memory_dojo.catalog import all_exercises, all_katas
from memory_dojo.commands.arguments import AsJson, Yes
from memory_dojo.course import unsolved
from memory_dojo.display import columns, confirmed, say, typed_at_terminal
from memory_dojo.progress import database
from memory_dojo.progress.ledger import open_ledger
from memory_dojo.scorecard import scorecard, totals
from memory_dojo.workspace import DEFAULT, Workspace, open_workspace
from memory_properties import UsageError


def list_katas(
    track: Annotated[bool, typer.Option("--track", help="The exercises, not the katas.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show the scorecard: each kata, its XP and your attempts."""
    workspace, course = open_workspace(), all_exercises() if track else all_katas()
    with open_ledger() as ledger:
        records = ledger.records()
        if as_json:
            katas = [
                {
                    "number": kata.id if track else kata.number,
                    "name": kata.name,
                    "file": str((workspace or Workspace(DEFAULT)).solution(kata).absolute()),
                    "passed": records[kata.number].passed,
                    "attempts": records[kata.number].attempts,
                    "xp": records[kata.number].xp,
                }
                for kata in course
            ]
            return print(json.dumps({"katas": katas}))
        current = next(iter(unsolved(workspace, records, course)), None)
        for line in scorecard(records, current, columns() or 80, course):
            say(*line)
        if not track:
            say(
                f"\nOn writing properties (`kata track`): {totals(records, all_exercises())}", "dim"
            )
        say("\n" * track + totals(records, course), "bold")


def forget(yes: Yes = False) -> None:
    """Delete your progress: passes, attempts and XP. Your solutions stay."""
    path = database.location()
    if not os.path.exists(path):
        return say(f"There is no progress to forget: {path} does not exist.")
    if typed_at_terminal() and not yes and not confirmed(f"Delete the progress in {path}?"):
        say("Nothing was deleted.")
        raise typer.Exit(1)
    try:
        database.delete(path)
    except database.Unusable as error:
        raise UsageError(f"{error} It was not deleted.") from None
    say(f"Deleted {path}. Your solutions are untouched.")
