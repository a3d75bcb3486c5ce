"""Syncs the directory after a save, and not after a migration."""

from memory_reference import schema_migration as reference
from memory_reference.schema_migration import State

CAUGHT_BY = "acknowledged_writes_survive"


class StateFile(reference.StateFile):
    def save(self, state: State) -> None:
        super().save(state)
        super()._sync_directory()

    def _sync_directory(self) -> None:
        pass
