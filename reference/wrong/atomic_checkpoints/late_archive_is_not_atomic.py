"""Every 200th save moves the checkpoint to an archive first, which leaves a moment with none."""

import json
import os
from typing import Any

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "holds_up_with_age"


class Checkpointer(reference.Checkpointer):
    _saves = 0

    def save(self, state: dict[str, Any]) -> None:
        data = json.dumps(state).encode()
        self._saves += 1
        self._write(self._draft, data)
        if self._saves % 200 == 0:
            os.replace(self._path, self._directory / "archive.json")
        os.replace(self._draft, self._path)
        self._sync_directory()
