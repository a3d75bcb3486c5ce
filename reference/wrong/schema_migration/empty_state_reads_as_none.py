"""Confuses the empty state with no file."""

from memory_reference import schema_migration as reference
from memory_reference.schema_migration import State

CAUGHT_BY = "load_gives_the_last_save"


class StateFile(reference.StateFile):
    def load(self) -> State | None:
        return super().load() or None
