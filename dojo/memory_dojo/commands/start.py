"""Bare `kata`, and `kata track`"""

import sys

from memory_dojo.catalog import Kata, all_exercises, all_katas
from memory_dojo.commands.check import attempt
from memory_dojo.course import clears, unsolved
from memory_dojo.display import say, typed_at_terminal
from memory_dojo.progress.ledger import Ledger, open_ledger
from memory_dojo.report_view import print_report
from memory_dojo.scorecard import totals
from memory_dojo.workspace import DEFAULT, Workspace, nearby, open_workspace


def start() -> None:
    _take(all_katas())


def track() -> None:
    """Learn to write properties: watch the first unsolved exercise."""
    _take(all_exercises())


def _take(course: list[Kata]) -> None:
    """Go to the first that is unsolved, in a new workspace if there is none."""
    workspace, welcome = open_workspace(), ""
    if workspace is None:
        workspace, welcome = Workspace(DEFAULT), f"Made a workspace in {DEFAULT}/."
        workspace.fill()
    with open_ledger() as ledger:
        if typed_at_terminal() and sys.stdout.isatty():
            from memory_dojo.watch.loop import watch

            return watch(workspace, ledger, welcome, course)
        if welcome:
            say(f"{welcome}\n")
        _check_once(workspace, ledger, course)


def _check_once(workspace: Workspace, ledger: Ledger, course: list[Kata]) -> None:
    # A kata may pass though no pass is on record: it was just solved, or the record is unreadable.
    for kata in unsolved(workspace, ledger.records(), course):
        report = attempt(workspace, kata, ledger)
        if clears(report):
            say(f"✓ {kata.noun.capitalize()} {kata.id} passes.", "green")
            continue
        say(kata.title, "bold")
        say(f"Read {nearby(workspace.readme(kata))}")
        say(f"Edit {nearby(workspace.solution(kata))}\n")
        print_report(report)
        return say(f"Then run `{kata.watcher}` again. For a hint: kata hint {kata.id}")
    say(f"Every {course[0].noun} is passed: {totals(ledger.records(), course)}.", "green")
    say("`kata check --all` checks every kata again.")
