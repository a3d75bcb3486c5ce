"""Treats a file of another version as no file, and so goes on to save over it."""

from memory_reference import schema_migration as reference
from memory_reference.schema_migration import State

CAUGHT_BY = "other_versions_are_refused"


class StateFile(reference.StateFile):
    def load(self) -> State | None:
        stored = self._read()
        return stored[1] if stored and stored[0] == self._version else None
