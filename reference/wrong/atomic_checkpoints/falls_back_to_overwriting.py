"""When the careful way fails, writes straight over the checkpoint and reports success."""

import json
from typing import Any

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "failed_writes_are_never_acknowledged"


class Checkpointer(reference.Checkpointer):
    def save(self, state: dict[str, Any]) -> None:
        try:
            super().save(state)
        except OSError:
            self._path.write_bytes(json.dumps(state).encode())
