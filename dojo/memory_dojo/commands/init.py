"""`kata init`"""

from pathlib import Path
from typing import Annotated

import typer

from memory_dojo.display import say
from memory_dojo.imports import MARKER
from memory_dojo.workspace import DEFAULT, Workspace, find_workspace, nearby


def init(
    directory: Annotated[
        Path | None,
        typer.Argument(metavar="[DIR]", help="By default the workspace found here, or workspace/."),
    ] = None,
) -> None:
    """Copy the starters and tasks into a workspace. Never overwrites a file that you edited."""
    workspace = Workspace(directory) if directory else find_workspace() or Workspace(DEFAULT)
    added = [path for path in (*workspace.fill(), *workspace.renew()) if path.name != MARKER]
    where = nearby(workspace.root)
    if not added:
        return say(f"{where} has every file already. Nothing was changed.")
    say(f"Copied {len(added)} file{'s' * (len(added) > 1)} into {where}. Run `kata` to begin.")
