"""The folder in which a learner keeps their solutions."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from memory_dojo.catalog import TESTS, Kata, all_exercises, all_katas
from memory_dojo.handouts import fingerprint, handouts, known_editions
from memory_dojo.imports import MARKER
from memory_properties import UsageError

DEFAULT = Path("workspace")
MARKER_TEXT = "format = 1\n# This file marks the folder as a workspace of the `kata` command.\n"


@dataclass(frozen=True)
class Workspace:
    root: Path

    def solution(self, kata: Kata) -> Path:
        return self.root / kata.folder.name / kata.starter.name

    def tests(self, kata: Kata) -> Path:
        return self.root / kata.folder.name / TESTS

    def readme(self, kata: Kata) -> Path:
        return self.root / kata.folder.name / kata.readme.name

    def fill(self) -> list[Path]:
        """Copy in whatever is missing, and never touch a file that is there."""
        return self._hand_out({MARKER: MARKER_TEXT.encode(), **handouts()})

    def renew(self) -> list[Path]:
        """Catch up with this release: add what is new, and replace what the learner has not edited.

        A solution that has gone from its folder is not brought back, since it may only be mislaid.
        """
        solutions = {self.solution(kata) for kata in (*all_katas(), *all_exercises())}
        mislaid = {it for it in solutions if it.parent.exists() and not it.exists()}
        files = {name: it for name, it in handouts().items() if self.root / name not in mislaid}
        changed = []
        with suppress(OSError, UsageError):  # A workspace that is read-only can still be checked.
            changed += self._hand_out(files)
            for name, content in files.items():
                if _is_outdated(path := self.root / name, name, content):
                    draft = path.with_name(f".{path.name}.{os.getpid()}")
                    draft.write_bytes(content)
                    changed.append(draft.replace(path))
        return changed

    def _hand_out(self, files: dict[str, bytes]) -> list[Path]:
        wanted = {self.root / name: content for name, content in files.items()}
        missing = [path for path in wanted if not os.path.lexists(path)]
        try:
            for path in missing:
                path.parent.mkdir(parents=True, exist_ok=True)
                with path.open("xb") as file:
                    file.write(wanted[path])
        except OSError as error:
            raise UsageError(f"Cannot write {error.filename}: {error.strerror}.") from None
        return missing

    def has(self, kata: Kata) -> bool:
        return os.path.exists(self.solution(kata))

    def is_begun(self, kata: Kata) -> bool:
        """Whether the kata's file is there and differs from the starter."""
        path = self.solution(kata)
        try:
            return path.is_file() and path.read_bytes() != kata.starter.read_bytes()
        except OSError:
            return True

    def reset(self, kata: Kata) -> Path | None:
        """Bring back the starter. Returns the backup, if there was work to keep."""
        path, backup = self.solution(kata), None
        try:
            if self.is_begun(kata):
                backup = _new_backup(path)
                path.replace(backup)  # A rename, so the work is whole at every moment.
            if not path.is_file():
                path.parent.mkdir(exist_ok=True)
                with path.open("xb") as file:
                    file.write(kata.starter.read_bytes())
        except OSError as error:
            kept = f" Your work is in {backup}." if backup and not path.exists() else ""
            raise UsageError(f"Cannot write {error.filename}: {error.strerror}.{kept}") from None
        return backup


def _is_outdated(path: Path, name: str, latest: bytes) -> bool:
    if path.is_symlink() or not path.is_file() or (content := path.read_bytes()) == latest:
        return False
    return fingerprint(name, content) in known_editions() - {fingerprint(name, latest)}


def _new_backup(path: Path) -> Path:
    """Claim the first unused name of kata.py.1.bak, kata.py.2.bak and so on."""
    number = 1
    while True:
        backup = path.with_name(f"{path.name}.{number}.bak")
        try:
            backup.touch(exist_ok=False)
        except FileExistsError:
            number += 1
        else:
            return backup


def open_workspace() -> Workspace | None:
    """The workspace that `find_workspace` gives, brought up to date."""
    if workspace := find_workspace():
        workspace.renew()
    return workspace


def find_workspace() -> Workspace | None:
    """The workspace that this folder is in, or else the one that is in this folder."""
    try:
        here = Path.cwd()
        for folder in (here, *here.parents, here / DEFAULT):
            if os.path.isfile(folder / MARKER):
                return Workspace(folder)
        found = sorted(folder for folder in here.iterdir() if os.path.isfile(folder / MARKER))
    except OSError as error:
        raise UsageError(f"Cannot look in the current folder: {error.strerror}.") from None
    if len(found) > 1:
        names = ", ".join(folder.name for folder in found)
        raise UsageError(f"There are several workspaces here: {names}. Change into one of them.")
    return Workspace(found[0]) if found else None


def require_workspace() -> Workspace:
    workspace = open_workspace()
    if workspace is None:
        raise UsageError("There is no workspace here. Make one with `kata init`.")
    return workspace


def nearby(path: Path) -> str:
    """`path` as short as a user could type it."""
    try:
        return str(path.relative_to(Path.cwd()))
    except (ValueError, OSError):  # It is elsewhere, or the current folder has been removed.
        return str(path)
