"""`kata show`"""

from memory_dojo.catalog import find_kata
from memory_dojo.commands.arguments import KataOrCurrent
from memory_dojo.course import current_kata
from memory_dojo.display import columns, show_rows
from memory_dojo.progress.ledger import open_ledger
from memory_dojo.workspace import open_workspace


def show(kata: KataOrCurrent = None) -> None:
    """Show a kata's task."""
    from memory_dojo.documents import task_rows

    with open_ledger() as ledger:
        chosen = (
            current_kata(open_workspace(), ledger.records()) if kata is None else find_kata(kata)
        )
        show_rows(task_rows(chosen, columns() or 80))
