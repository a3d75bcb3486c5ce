"""`kata reset`"""

from memory_dojo.catalog import find_kata
from memory_dojo.commands.arguments import KataName
from memory_dojo.display import say
from memory_dojo.workspace import nearby, require_workspace


def reset(kata: KataName) -> None:
    """Restore a kata's starter, and keep your version as a backup beside it."""
    chosen = find_kata(kata)
    workspace = require_workspace()
    backup = workspace.reset(chosen)
    say(f"The starter is in {nearby(workspace.solution(chosen))}")
    say(f"Your version is in {nearby(backup)}" if backup else "There was no work to back up.")
