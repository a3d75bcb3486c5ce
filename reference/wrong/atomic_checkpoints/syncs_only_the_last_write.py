"""Ends the draft with a synchronous write, which saves its own bytes and none before them."""

import os
from pathlib import Path

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "crash_at_any_point_keeps_state_consistent"


class Checkpointer(reference.Checkpointer):
    def _write(self, path: Path, data: bytes) -> None:
        with path.open("wb") as file:
            file.write(data)
            file.flush()
            os.pwritev(file.fileno(), [b"\n"], len(data), os.RWF_DSYNC)
