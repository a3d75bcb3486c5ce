"""Syncs the directory after a migration, and not after a save."""

import json

from memory_reference import schema_migration as reference
from memory_reference.schema_migration import State

CAUGHT_BY = "acknowledged_writes_survive"


class StateFile(reference.StateFile):
    def save(self, state: State) -> None:
        self.load()
        self._replace(json.dumps({"schema_version": self._version, "state": state}).encode())
