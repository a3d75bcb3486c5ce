"""What a learner's file can import: its neighbours, and the modules at the workspace's root."""

import os
from contextlib import suppress
from pathlib import Path

MARKER = ".memory-katas"


def is_in_a_workspace(file: Path) -> bool:
    return os.path.isfile(file.parent.parent / MARKER)


def import_folders(file: Path) -> list[Path]:
    return [file.parent, file.parent.parent] if is_in_a_workspace(file) else [file.parent]


def imports_the_reference(file: Path) -> bool:
    """Itself, or by way of the learner's other modules. Nothing is run to find out."""
    from modulefinder import ModuleFinder

    finder = ModuleFinder([str(folder) for folder in import_folders(file)])
    with suppress(OSError, SyntaxError, ValueError):
        finder.run_script(str(file))
    return any(name.partition(".")[0] == "memory_reference" for name in finder.badmodules)
