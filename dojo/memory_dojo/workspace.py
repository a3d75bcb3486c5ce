"""The folder in which a learner keeps their solutions."""

import os
from dataclasses import dataclass
from pathlib import Path

from memory_dojo.catalog import Kata, all_katas
from memory_properties import UsageError

DEFAULT = Path("workspace")
MARKER = ".memory-katas"
MARKER_TEXT = "format = 1\n# This file marks the folder as a workspace of the `kata` command.\n"


@dataclass(frozen=True)
class Workspace:
    root: Path

    def solution(self, kata: Kata) -> Path:
        return self.root / kata.folder.name / kata.starter.name

    def readme(self, kata: Kata) -> Path:
        return self.root / kata.folder.name / kata.readme.name

    def fill(self) -> list[Path]:
        """Copy in whatever is missing, and never touch a file that is there."""
        wanted = {self.root / MARKER: MARKER_TEXT.encode()}
        for kata in all_katas():
            wanted[self.solution(kata)] = kata.starter.read_bytes()
            wanted[self.readme(kata)] = kata.readme.read_bytes()
        missing = [path for path in wanted if not os.path.lexists(path)]
        try:
            for path in missing:
                path.parent.mkdir(parents=True, exist_ok=True)
                with path.open("xb") as file:
                    file.write(wanted[path])
        except OSError as error:
            raise UsageError(f"Cannot write {error.filename}: {error.strerror}.") from None
        return missing


def find_workspace() -> Workspace | None:
    """The workspace that this folder is in, or else the one that is in this folder."""
    here = Path.cwd()
    for folder in (here, *here.parents, here / DEFAULT):
        if os.path.isfile(folder / MARKER):
            return Workspace(folder)
    found = sorted(folder for folder in here.iterdir() if os.path.isfile(folder / MARKER))
    if len(found) > 1:
        names = ", ".join(folder.name for folder in found)
        raise UsageError(f"There are several workspaces here: {names}. Change into one of them.")
    return Workspace(found[0]) if found else None


def require_workspace() -> Workspace:
    workspace = find_workspace()
    if workspace is None:
        raise UsageError("There is no workspace here. Make one with `kata init`.")
    return workspace


def nearby(path: Path) -> str:
    """`path` as short as a user could type it."""
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
