"""Calls a failed fsync again. The second call succeeds, but the data was already dropped."""

import os
from pathlib import Path

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "failed_writes_are_never_acknowledged"


class Checkpointer(reference.Checkpointer):
    def _write(self, path: Path, data: bytes) -> None:
        path.write_bytes(data)
        with path.open("r+b") as file:
            try:
                os.fsync(file.fileno())
            except OSError:
                os.fsync(file.fileno())
