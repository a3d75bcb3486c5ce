"""`kata bench`"""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from memory_dojo.display import remark, say
from memory_properties import UsageError


def bench(
    solution: Annotated[
        Path | None, typer.Option(help="Also time the Checkpointer in this file.")
    ] = None,
    directory: Annotated[
        Path, typer.Option("--dir", help="A folder on the device to measure.")
    ] = Path(),
    seconds: Annotated[int, typer.Option(min=0, help="Stop timing after about this long.")] = 15,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Time a checkpointer's saves beside the device's floor and the references."""
    # Only here, so that no other command pays for these imports.
    from memory_dojo.bench.device import memory_warning
    from memory_dojo.bench.report import run_bench, table

    if solution is not None and not solution.is_file():
        raise UsageError(f"There is no file {solution}.")
    if warning := memory_warning(directory):
        remark(warning)
    if sys.stderr.isatty():
        remark("Timing saves, and then crashing them…", "dim")
    found = run_bench(solution, directory, seconds)
    if as_json:
        print(json.dumps(found))
    else:
        for line, style in table(found):
            say(line, style)
