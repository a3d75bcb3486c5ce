"""Reads at most 1 MiB, which is enough until a state grows."""

import json
from typing import Any

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "load_gives_the_last_save"


class Checkpointer(reference.Checkpointer):
    def load(self) -> dict[str, Any] | None:
        if not self._path.exists():
            return None
        with self._path.open("rb") as file:
            return dict(json.loads(file.read(1024 * 1024)))
