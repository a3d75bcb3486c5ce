"""Assumes that an unbuffered write takes all the bytes it is given."""

import os
from pathlib import Path

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "failed_writes_are_never_acknowledged"


class Checkpointer(reference.Checkpointer):
    def _write(self, path: Path, data: bytes) -> None:
        with path.open("wb", buffering=0) as file:
            os.write(file.fileno(), data)
            os.fsync(file.fileno())
