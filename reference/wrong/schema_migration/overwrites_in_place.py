"""Syncs everything, but writes over the only copy."""

import os

from memory_reference import schema_migration as reference

CAUGHT_BY = "crash_at_any_point_keeps_state_consistent"


class StateFile(reference.StateFile):
    def _replace(self, data: bytes) -> None:
        with self._path.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
