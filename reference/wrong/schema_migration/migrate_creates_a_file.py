"""Migrates a missing file into an empty state."""

from memory_reference import schema_migration as reference
from memory_reference.schema_migration import Steps

CAUGHT_BY = "needless_migrations_change_no_state"


class StateFile(reference.StateFile):
    def migrate(self, steps: Steps) -> None:
        if not self._path.exists():
            self.save({})
        super().migrate(steps)
