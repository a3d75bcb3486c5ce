"""The tuned checkpointer, trusting its values as the peers do."""

from pathlib import Path

from memory_reference import fast_checkpoints


class Checkpointer(fast_checkpoints.Checkpointer):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory, check_values=False)
