"""`kata list` and `kata forget`"""

import json
import os

import typer

from memory_dojo.catalog import Kata, all_exercises, all_katas
from memory_dojo.commands.arguments import AsJson, Yes
from memory_dojo.course import unsolved
from memory_dojo.display import columns, confirmed, say, typed_at_terminal
from memory_dojo.progress import database
from memory_dojo.progress.ledger import open_ledger
from memory_dojo.scorecard import scorecard, totals
from memory_dojo.workspace import DEFAULT, Workspace, open_workspace
from memory_properties import UsageError


def list_katas(as_json: AsJson = False) -> None:
    """Show the scorecard: each kata and exercise, its XP and your attempts."""
    workspace = open_workspace()
    with open_ledger() as ledger:
        records = ledger.records()
        if as_json:

            def row(kata: Kata, **key: object) -> dict[str, object]:
                return key | {
                    "name": kata.name,
                    "file": str((workspace or Workspace(DEFAULT)).solution(kata).absolute()),
                    "passed": records[kata.number].passed,
                    "attempts": records[kata.number].attempts,
                    "xp": records[kata.number].xp,
                }

            katas = [row(kata, number=kata.number) for kata in all_katas()]
            exercises = [row(exercise, id=exercise.id) for exercise in all_exercises()]
            return print(json.dumps({"katas": katas, "exercises": exercises}))
        for course, gap in ((all_katas(), "\n"), (all_exercises(), "")):
            current = next(iter(unsolved(workspace, records, course)), None)
            for line in scorecard(records, current, columns() or 80, course):
                say(*line)
            say(f"\n{totals(records, course)}{gap}", "bold")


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
