"""Saves without looking, so old code stamps its own version on a newer file.

Reported in ohdearquant/lionagi#2599.
"""

from memory_reference import schema_migration as reference
from memory_reference.schema_migration import State

CAUGHT_BY = "other_versions_are_refused"


class StateFile(reference.StateFile):
    def save(self, state: State) -> None:
        self._read()
        self._write(self._version, state)
