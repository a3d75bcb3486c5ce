"""Treats fsync as best effort, and acknowledges data that the disk refused."""

import contextlib
import os
from pathlib import Path

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "failed_writes_are_never_acknowledged"


class Checkpointer(reference.Checkpointer):
    def _write(self, path: Path, data: bytes) -> None:
        path.write_bytes(data)
        with path.open("r+b") as file, contextlib.suppress(OSError):
            os.fsync(file.fileno())
