"""Puts the version in the name of the file, where no other version looks."""

from pathlib import Path

from memory_reference import schema_migration as reference

CAUGHT_BY = "the_file_has_the_agreed_format"


class StateFile(reference.StateFile):
    def __init__(self, directory: Path, version: int) -> None:
        super().__init__(directory, version)
        self._path = directory / f"state.v{version}.json"
