"""Writes over the only copy, and hides a torn one by reading it as "nothing saved".

Reported in Tracer-Cloud/opensre#4927.
"""

import contextlib
from pathlib import Path
from typing import Any

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "acknowledged_saves_survive"


class Checkpointer(reference.Checkpointer):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._draft = self._path

    def load(self) -> dict[str, Any] | None:
        with contextlib.suppress(ValueError):
            return super().load()
        return None
