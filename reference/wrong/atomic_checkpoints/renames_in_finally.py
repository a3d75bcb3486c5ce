"""Publishes the draft in a finally block, so also when writing it failed."""

import json
import os
from typing import Any

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "failed_writes_are_never_acknowledged"


class Checkpointer(reference.Checkpointer):
    def save(self, state: dict[str, Any]) -> None:
        data = json.dumps(state).encode()
        try:
            self._write(self._draft, data)
        finally:
            os.replace(self._draft, self._path)
            self._sync_directory()
