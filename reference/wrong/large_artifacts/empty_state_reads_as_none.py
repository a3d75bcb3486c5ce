"""Confuses the empty state with no state."""

from memory_reference import large_artifacts as reference
from memory_reference.large_artifacts import State

CAUGHT_BY = "load_gives_the_last_save"


class Workspace(reference.Workspace):
    def load(self) -> State | None:
        return super().load() or None
