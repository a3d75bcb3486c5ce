"""Runs every step from the file's version on, also those meant for later versions."""

from memory_reference import schema_migration as reference
from memory_reference.schema_migration import State, Steps

CAUGHT_BY = "steps_run_in_order_once_each"


class StateFile(reference.StateFile):
    def _upgrade(self, state: State, version: int, steps: Steps) -> State:
        state = super()._upgrade(state, version, steps)
        for number in sorted(steps):
            if number >= self._version:
                state = steps[number](state)
        return state
