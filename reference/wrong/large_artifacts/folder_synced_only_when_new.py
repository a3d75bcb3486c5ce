"""Syncs the name of its subfolder only on creating it, though its creator may have been killed."""

from pathlib import Path

from memory_reference import large_artifacts as reference

CAUGHT_BY = "acknowledged_saves_survive"


class Workspace(reference.Workspace):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        if not (directory / "data").exists():
            (directory / "data").mkdir()
            self._sync_directory()
        super().__init__(directory / "data")
