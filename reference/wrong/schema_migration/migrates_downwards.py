"""Finds no steps to run on a newer file, and stamps it with the older version."""

from memory_reference import schema_migration as reference
from memory_reference.schema_migration import Steps

CAUGHT_BY = "impossible_migrations_are_refused"


class StateFile(reference.StateFile):
    def migrate(self, steps: Steps) -> None:
        stored = self._read()
        if stored and stored[0] != self._version:
            self._write(self._version, self._upgrade(stored[1], stored[0], steps))
