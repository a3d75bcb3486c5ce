"""Takes a missing step for one that changes nothing."""

from memory_reference import schema_migration as reference
from memory_reference.schema_migration import State, Steps

CAUGHT_BY = "impossible_migrations_are_refused"


class StateFile(reference.StateFile):
    def _upgrade(self, state: State, version: int, steps: Steps) -> State:
        for number in range(version, self._version):
            state = steps.get(number, dict)(state)
        return state
