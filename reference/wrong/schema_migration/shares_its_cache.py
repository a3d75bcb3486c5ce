"""Answers load() with the caller's own dict, kept from the last save."""

from memory_reference import schema_migration as reference
from memory_reference.schema_migration import State

CAUGHT_BY = "values_are_copied"


class StateFile(reference.StateFile):
    _saved: State | None = None

    def save(self, state: State) -> None:
        super().save(state)
        self._saved = state

    def load(self) -> State | None:
        return self._saved or super().load()
