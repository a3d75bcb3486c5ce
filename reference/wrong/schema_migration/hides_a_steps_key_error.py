"""Reports a KeyError from inside a step as a missing step."""

from memory_reference import schema_migration as reference
from memory_reference.schema_migration import State, Steps

CAUGHT_BY = "a_failed_step_changes_nothing"


class StateFile(reference.StateFile):
    def _upgrade(self, state: State, version: int, steps: Steps) -> State:
        try:
            return super()._upgrade(state, version, steps)
        except KeyError:
            raise ValueError("a step is missing") from None
