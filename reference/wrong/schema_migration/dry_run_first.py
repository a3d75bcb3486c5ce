"""Tries the steps on a copy first, so each runs twice."""

import copy

from memory_reference import schema_migration as reference
from memory_reference.schema_migration import State, Steps

CAUGHT_BY = "steps_run_in_order_once_each"


class StateFile(reference.StateFile):
    def _upgrade(self, state: State, version: int, steps: Steps) -> State:
        super()._upgrade(copy.deepcopy(state), version, steps)
        return super()._upgrade(state, version, steps)
