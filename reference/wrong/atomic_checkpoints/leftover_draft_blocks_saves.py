"""Creates its draft exclusively, so one left by a crash makes every later save fail."""

from pathlib import Path

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "crash_at_any_point_keeps_state_consistent"


class Checkpointer(reference.Checkpointer):
    def _write(self, path: Path, data: bytes) -> None:
        path.touch(exist_ok=False)
        try:
            super()._write(path, data)
        except OSError:
            path.unlink()
            raise
