"""Renames the old file to a backup before writing the new one, leaving a moment with none."""

from memory_reference import schema_migration as reference
from memory_reference.schema_migration import State, Steps

CAUGHT_BY = "crash_at_any_point_keeps_state_consistent"


class StateFile(reference.StateFile):
    def _upgrade(self, state: State, version: int, steps: Steps) -> State:
        state = super()._upgrade(state, version, steps)
        self._path.replace(self._path.with_suffix(".bak"))
        return state
