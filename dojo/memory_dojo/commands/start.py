"""Bare `kata`"""

from memory_dojo.catalog import all_katas
from memory_dojo.commands.check import print_report
from memory_dojo.course import check_in_workspace
from memory_dojo.display import say
from memory_dojo.workspace import DEFAULT, Workspace, find_workspace, nearby


def start() -> None:
    """Show the first unsolved kata and its first failure, in a new workspace if there is none."""
    workspace = find_workspace()
    if workspace is None:
        workspace = Workspace(DEFAULT)
        workspace.fill()
        say(f"Made a workspace in {DEFAULT}/.\n")
    for kata in all_katas():
        report = check_in_workspace(workspace, kata)
        if not report.passed:
            say(f"Kata {kata.number}: {kata.name}", "bold")
            say(f"Read {nearby(workspace.readme(kata))}")
            say(f"Edit {nearby(workspace.solution(kata))}\n")
            return print_report(report)
    say("Every kata passes.", "green")
