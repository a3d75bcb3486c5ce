"""The `kata` command."""

import sys
from typing import Annotated

import typer

from memory_dojo.commands import (
    bench,
    catch,
    check,
    debug,
    drill,
    hint,
    init,
    policy,
    progress,
    quiz,
    reset,
    show,
    start,
)
from memory_dojo.display import complain, respect_locale
from memory_dojo.signals import exit_on_signals
from memory_properties import UsageError

app = typer.Typer(pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(check.check)
app.command()(start.track)
app.command(short_help="Judge your tests, on right solutions and wrong ones.")(catch.catch)
app.command(short_help="Turn the current failure into a script to step through.")(debug.debug)
app.command()(show.show)
app.command()(hint.hint)
app.command()(hint.solution)
app.command()(quiz.quiz)
app.command("list")(progress.list_katas)
app.command(short_help="Restore a starter, after making a backup.")(reset.reset)
app.command()(progress.forget)
app.command(short_help="Time the saves of a checkpointer.")(bench.bench)
app.command()(init.init)
app.command()(policy.policy)
app.command(short_help="Simulate two sessions on a shared tablet.")(drill.drill)


@app.callback(invoke_without_command=True)
def kata(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    """Katas on how an AI agent should remember, forget and survive a crash.

    Without a command, watches the first unsolved kata and checks it on every save.

    Saves are found by polling, so any editor and any drive will do. Off a terminal, checks once.
    """
    if version:
        from importlib import metadata

        print(f"memory-katas {metadata.version('memory-katas')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        start.start()


def main() -> None:
    exit_on_signals()
    respect_locale()
    try:
        app(prog_name="kata")
    except UsageError as error:
        complain(str(error))
        sys.exit(2)
