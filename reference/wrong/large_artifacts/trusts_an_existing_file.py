"""Writes straight to the hashed name and skips a file that exists, though it may be torn."""

import os
from pathlib import Path

from memory_reference import large_artifacts as reference

CAUGHT_BY = "crash_at_any_point_keeps_state_consistent"


class Workspace(reference.Workspace):
    def _replace(self, path: Path, data: bytes) -> None:
        if path == self._manifest:
            return super()._replace(path, data)
        with path.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
