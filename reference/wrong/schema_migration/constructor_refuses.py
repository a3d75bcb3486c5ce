"""Checks the version on opening, so an old file can never be migrated."""

from pathlib import Path

from memory_reference import schema_migration as reference

CAUGHT_BY = "opening_changes_nothing"


class StateFile(reference.StateFile):
    def __init__(self, directory: Path, version: int) -> None:
        super().__init__(directory, version)
        self.load()
