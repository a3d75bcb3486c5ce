"""Reuses the draft without emptying it, so the end of a longer one left by a crash stays."""

import os
from pathlib import Path

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "crash_at_any_point_keeps_state_consistent"


class Checkpointer(reference.Checkpointer):
    def _write(self, path: Path, data: bytes) -> None:
        path.touch()
        with path.open("r+b") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
