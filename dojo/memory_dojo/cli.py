"""The `kata` command."""

import signal
import sys

import typer

from memory_dojo.commands import check, init, start
from memory_dojo.display import complain
from memory_properties import UsageError

app = typer.Typer(pretty_exceptions_enable=False)
app.command()(check.check)
app.command()(init.init)


@app.callback(invoke_without_command=True)
def kata(context: typer.Context) -> None:
    """Katas on how an AI agent should remember, forget and survive a crash.

    Without a command, goes to the first unsolved kata.
    """
    if context.invoked_subcommand is None:
        start.start()


def main() -> None:
    # Leave by an exception, as on Ctrl-C, so that the worker and its sandbox are cleared away.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, frame: sys.exit(128 + number))
    try:
        app(prog_name="kata")
    except UsageError as error:
        complain(str(error))
        sys.exit(2)
