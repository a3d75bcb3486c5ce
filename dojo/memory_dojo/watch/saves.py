"""Noticing that a solution was saved."""

from contextlib import suppress
from pathlib import Path

from memory_dojo.imports import import_folders

LONGEST_READ = 2**20

Snapshot = dict[Path, tuple[int, int, bytes]]


class Saves:
    """Polls a solution by name, with the Python files that it may import.

    For a few files that costs next to nothing, and unlike the system's notifications it works
    however an editor saves, and on network drives and folders shared with a container.
    """

    def __init__(self, solution: Path) -> None:
        self._solution = solution
        self._reported = self._latest = self._look()

    def happened(self) -> bool:
        """True once for each save, when two looks agree, so that the editor has finished."""
        previous, self._latest = self._latest, self._look()
        if self._latest != previous or self._latest == self._reported:
            return False
        self._reported = self._latest
        return True

    def _look(self) -> Snapshot:
        found: Snapshot = {}
        with suppress(OSError):  # The folder may be gone for a moment, in a change of git branch.
            folders = import_folders(self._solution)
            for path in {self._solution, *(it for each in folders for it in each.glob("[!.]*.py"))}:
                with suppress(OSError):
                    if path.is_file():
                        with path.open("rb") as file:
                            # The bytes too, since some file systems keep time in whole seconds.
                            status = path.stat()
                            found[path] = status.st_ino, status.st_mtime_ns, file.read(LONGEST_READ)
        return found
