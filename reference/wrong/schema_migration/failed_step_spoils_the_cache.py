"""Hands steps its cached state, so one that fails halfway leaves it changed for the retry."""

from memory_reference import schema_migration as reference
from memory_reference.schema_migration import State

CAUGHT_BY = "a_failed_step_changes_nothing"


class StateFile(reference.StateFile):
    _old: tuple[int, State] | None = None

    def _read(self) -> tuple[int, State] | None:
        stored = super()._read()
        if stored is None or stored[0] == self._version:
            return stored
        self._old = self._old or stored
        return self._old
