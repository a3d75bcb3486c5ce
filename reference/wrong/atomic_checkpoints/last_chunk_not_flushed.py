"""Writes a large state in chunks, and syncs while a short last one is still in the buffer."""

import os
from pathlib import Path

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "acknowledged_saves_survive"


class Checkpointer(reference.Checkpointer):
    def _write(self, path: Path, data: bytes) -> None:
        chunk = 2**16
        if len(data) <= chunk:
            super()._write(path, data)
            return
        with path.open("wb") as file:
            for start in range(0, len(data), chunk):
                file.write(data[start : start + chunk])
            os.fsync(file.fileno())
