"""`kata policy`"""

from pathlib import Path
from typing import Annotated

import typer

from memory_dojo.display import say
from memory_properties import UsageError
from memory_properties.supervising import printable


def policy(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="Five labels, four keys or a table of items.")
    ],
) -> None:
    """Judge whether a storage policy is complete. Exits 0 if so, 1 if not, 2 if unreadable."""
    from memory_properties.policy import (
        DISCLAIMER,
        NO_SHAPE,
        TEMPLATE,
        UnreadablePolicy,
        judge_file,
    )

    name = printable(str(file))
    try:
        judgement = judge_file(file)
    except UnreadablePolicy as error:
        raise UsageError(f"Cannot read {name}: {printable(str(error))}.") from None
    for fault in judgement.faults:
        say(f"{name}:{fault.line}: {fault.message}")
    count = len(judgement.faults)
    if judgement.accepted:
        say(f"✓ {name} is accepted (read as {judgement.shape}).", "green")
    elif judgement.shape == NO_SHAPE:
        say(f"\n{TEMPLATE}\n")
        say(f"✗ {name} is not accepted: it has {NO_SHAPE}.", "bold red")
    else:
        faults = f"{count} fault{'s' * (count > 1)}"
        say(f"✗ {name} is not accepted: {faults} (read as {judgement.shape}).", "bold red")
    say(DISCLAIMER, "dim")
    raise typer.Exit(0 if judgement.accepted else 1)
