"""Opens the directory in a way that cannot be synced, and swallows the error that says so."""

import os
from contextlib import suppress

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "acknowledged_saves_survive"


class Checkpointer(reference.Checkpointer):
    def _sync_directory(self) -> None:
        descriptor = os.open(self._directory, os.O_PATH)
        with suppress(OSError):
            os.fsync(descriptor)
        os.close(descriptor)
