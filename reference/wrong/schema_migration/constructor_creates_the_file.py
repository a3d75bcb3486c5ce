"""Creates a placeholder on opening, which then claims a version for no data."""

from pathlib import Path

from memory_reference import schema_migration as reference
from memory_reference.schema_migration import State

CAUGHT_BY = "opening_changes_nothing"


class StateFile(reference.StateFile):
    def __init__(self, directory: Path, version: int) -> None:
        super().__init__(directory, version)
        if not self._path.exists():
            self._write(version, {"placeholder": "nothing saved"})

    def load(self) -> State | None:
        state = super().load()
        return None if state == {"placeholder": "nothing saved"} else state
