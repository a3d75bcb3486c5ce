"""After a save has failed, the next one writes straight over the checkpoint."""

import json
from typing import Any

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "failed_writes_are_never_acknowledged"


class Checkpointer(reference.Checkpointer):
    _draft_has_failed = False

    def save(self, state: dict[str, Any]) -> None:
        if self._draft_has_failed:
            self._write(self._path, json.dumps(state).encode())
            return self._sync_directory()
        try:
            super().save(state)
        except OSError:
            self._draft_has_failed = True
            raise
