"""Keeps the old state when a step returns an empty one."""

from memory_reference import schema_migration as reference
from memory_reference.schema_migration import State, Steps

CAUGHT_BY = "steps_run_in_order_once_each"


class StateFile(reference.StateFile):
    def _upgrade(self, state: State, version: int, steps: Steps) -> State:
        return super()._upgrade(state, version, steps) or state
