"""Guards the directory with a lock file that only close() removes."""

from pathlib import Path

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "crash_at_any_point_keeps_state_consistent"


class Checkpointer(reference.Checkpointer):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        (directory / "lock").touch(exist_ok=False)

    def close(self) -> None:
        (self._directory / "lock").unlink()
