"""Removes the old checkpoint before the new one is written.

Reported in openai/openai-agents-python#3116.
"""

from pathlib import Path

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "acknowledged_saves_survive"


class Checkpointer(reference.Checkpointer):
    def _write(self, path: Path, data: bytes) -> None:
        self._path.unlink(missing_ok=True)
        super()._write(path, data)
