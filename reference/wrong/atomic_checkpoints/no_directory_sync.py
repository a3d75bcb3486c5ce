"""The usual recipe of temporary file, fsync and rename: a power loss can undo the rename."""

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "acknowledged_saves_survive"


class Checkpointer(reference.Checkpointer):
    def _sync_directory(self) -> None:
        pass
