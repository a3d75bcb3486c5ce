"""Runs the steps in the order in which the mapping lists them."""

from memory_reference import schema_migration as reference
from memory_reference.schema_migration import State, Steps

CAUGHT_BY = "steps_run_in_order_once_each"


class StateFile(reference.StateFile):
    def _upgrade(self, state: State, version: int, steps: Steps) -> State:
        needed = range(version, self._version)
        listed = [steps[number] for number in steps if number in needed]
        return super()._upgrade(state, version, dict(enumerate(listed, start=version)))
