"""Writes after every step, so a failure or a crash leaves a version in between."""

from memory_reference import schema_migration as reference
from memory_reference.schema_migration import State, Steps

CAUGHT_BY = "a_failed_step_changes_nothing"


class StateFile(reference.StateFile):
    def _upgrade(self, state: State, version: int, steps: Steps) -> State:
        if any(number not in steps for number in range(version, self._version)):
            raise ValueError("a step is missing")
        for number in range(version, self._version):
            state = steps[number](state)
            self._write(number + 1, state)
        return state
