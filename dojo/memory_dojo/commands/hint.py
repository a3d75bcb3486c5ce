"""`kata hint` and `kata solution`, the help that has a price."""

import sys

import typer

from memory_dojo.catalog import Kata, find_kata
from memory_dojo.commands.arguments import KataName, KataOrCurrent, Seed, Yes
from memory_dojo.course import check_in_workspace, clears, current_kata
from memory_dojo.display import columns, complain, confirmed, remark, say, show_rows
from memory_dojo.hints import hint_for
from memory_dojo.progress.ledger import Ledger, open_ledger
from memory_dojo.progress.record import Help
from memory_dojo.report_view import print_report
from memory_dojo.status import status_line
from memory_dojo.workspace import require_workspace


def hint(kata: KataOrCurrent = None, yes: Yes = False, seed: Seed = None) -> None:
    """Give a hint for the property that fails now. After any hints, a kata is worth 70 XP."""
    named = None if kata is None else find_kata(kata)
    workspace = require_workspace()
    with open_ledger() as ledger:
        chosen = named or current_kata(workspace, ledger.records())
        with status_line() as progress:
            report = check_in_workspace(workspace, chosen, seed=seed, progress=progress)
        if report.error is not None:
            complain(report.error)
            remark("Fix that first. No hint was given, and nothing was charged.")
            raise typer.Exit(2)
        if clears(report):
            if not ledger.records()[chosen.number].passed:
                ledger.attempted(chosen, passed=True)
            return say(f"Nothing fails in {chosen.name}, so there is no hint to give.", "green")
        if not report.failures:
            print_report(report)
            return say("No property fails, so there is no hint to give.")
        advice = hint_for(chosen, report)
        _charge(ledger, chosen, "hint", yes)
        say(f"Hint for {report.failures[0].name}", "bold")
        say(advice)


def solution(kata: KataName, yes: Yes = False) -> None:
    """Show the reference solution. If you have not passed the kata yet, it is then worth 30 XP."""
    chosen = find_kata(kata)
    source = chosen.reference.read_bytes()
    with open_ledger() as ledger:
        _charge(ledger, chosen, "solution", yes)
        if sys.stdout.isatty():
            from memory_dojo.documents import reference_rows

            show_rows(reference_rows(chosen, columns() or 80))
        else:
            sys.stdout.buffer.write(source)  # Byte for byte, so that it can be saved and run.
            sys.stdout.flush()


def _charge(ledger: Ledger, kata: Kata, kind: Help, yes: bool) -> None:
    price = ledger.records()[kata.number].price(kind)
    if price and yes:
        remark(price)
    elif price and not confirmed(f"{price} Go on?"):
        remark("Nothing was shown or charged.")
        raise typer.Exit(1)
    ledger.helped(kata, kind)
