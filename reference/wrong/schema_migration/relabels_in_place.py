"""Takes a shortcut when the steps changed no data, and rewrites the file where it is."""

import json
import os

from memory_reference import schema_migration as reference

CAUGHT_BY = "crash_at_any_point_keeps_state_consistent"


class StateFile(reference.StateFile):
    def _write(self, version: int, state: reference.State) -> None:
        stored = self._read()
        if stored is None or stored[0] == version or stored[1] != state:
            super()._write(version, state)
            return
        with self._path.open("w", encoding="utf-8") as file:
            json.dump({"schema_version": version, "state": state}, file)
            file.flush()
            os.fsync(file.fileno())
