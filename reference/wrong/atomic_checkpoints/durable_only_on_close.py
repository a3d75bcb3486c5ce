"""Leaves the directory sync to close(), which a crash never calls."""

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "acknowledged_saves_survive"


class Checkpointer(reference.Checkpointer):
    def _sync_directory(self) -> None:
        pass

    def close(self) -> None:
        super()._sync_directory()
