"""Writes the file again when there is nothing to migrate."""

from memory_reference import schema_migration as reference
from memory_reference.schema_migration import Steps

CAUGHT_BY = "needless_migrations_do_nothing"


class StateFile(reference.StateFile):
    def migrate(self, steps: Steps) -> None:
        super().migrate(steps)
        state = self.load()
        if state is not None:
            self.save(state)
