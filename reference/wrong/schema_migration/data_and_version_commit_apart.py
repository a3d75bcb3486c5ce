"""Commits the migrated data and then its version, so a crash in between repeats the steps.

Reported in simonw/llm#1520.
"""

from memory_reference import schema_migration as reference
from memory_reference.schema_migration import State, Steps

CAUGHT_BY = "crash_at_any_point_keeps_state_consistent"


class StateFile(reference.StateFile):
    def _upgrade(self, state: State, version: int, steps: Steps) -> State:
        state = super()._upgrade(state, version, steps)
        self._write(version, state)
        return state
