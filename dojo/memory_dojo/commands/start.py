"""Bare `kata`"""

import sys

from memory_dojo.commands.check import attempt
from memory_dojo.course import clears, unsolved
from memory_dojo.display import say, typed_at_terminal
from memory_dojo.progress.ledger import Ledger, open_ledger
from memory_dojo.report_view import print_report
from memory_dojo.scorecard import totals
from memory_dojo.workspace import DEFAULT, Workspace, find_workspace, nearby


def start() -> None:
    """Go to the first unsolved kata, in a new workspace if there is none."""
    workspace, welcome = find_workspace(), ""
    if workspace is None:
        workspace, welcome = Workspace(DEFAULT), f"Made a workspace in {DEFAULT}/."
        workspace.fill()
    with open_ledger() as ledger:
        if typed_at_terminal() and sys.stdout.isatty():
            from memory_dojo.watch.loop import watch

            return watch(workspace, ledger, welcome)
        if welcome:
            say(f"{welcome}\n")
        _check_once(workspace, ledger)


def _check_once(workspace: Workspace, ledger: Ledger) -> None:
    # A kata may pass though no pass is on record: it was just solved, or the record is unreadable.
    for kata in unsolved(workspace, ledger.records()):
        report = attempt(workspace, kata, ledger)
        if clears(report):
            say(f"✓ Kata {kata.number} passes.", "green")
            continue
        say(f"Kata {kata.number}: {kata.name}", "bold")
        say(f"Read {nearby(workspace.readme(kata))}")
        say(f"Edit {nearby(workspace.solution(kata))}\n")
        print_report(report)
        return say(f"Then run `kata` again. For a hint: kata hint {kata.number}")
    say(f"Every kata is passed: {totals(ledger.records())}.", "green")
    say("`kata check --all` checks them all again.")
