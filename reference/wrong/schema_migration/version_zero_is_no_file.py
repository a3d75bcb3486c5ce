"""Tests the version for truth, so a file at version 0 is never migrated."""

from memory_reference import schema_migration as reference
from memory_reference.schema_migration import Steps

CAUGHT_BY = "steps_run_in_order_once_each"


class StateFile(reference.StateFile):
    def migrate(self, steps: Steps) -> None:
        stored = self._read()
        if stored and stored[0]:
            super().migrate(steps)
