"""Overwrites in place when the length is the same, as if one small write could not tear."""

import os

from memory_reference import schema_migration as reference

CAUGHT_BY = "crash_at_any_point_keeps_state_consistent"


class StateFile(reference.StateFile):
    def _replace(self, data: bytes) -> None:
        if not self._path.exists() or self._path.stat().st_size != len(data):
            super()._replace(data)
            return
        with self._path.open("r+b") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
