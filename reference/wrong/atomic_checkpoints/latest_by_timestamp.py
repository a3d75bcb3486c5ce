"""Takes the checkpoint with the highest timestamp for the latest, though timestamps can tie.

Reported in microsoft/agent-framework#8513.
"""

import json
import time
import zlib
from typing import Any

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "saves_at_one_instant_keep_their_order"


class Checkpointer(reference.Checkpointer):
    def save(self, state: dict[str, Any]) -> None:
        digest = zlib.crc32(json.dumps(state).encode())
        self._path = self._directory / f"{int(time.time())}-{digest:08x}.json"
        super().save(state)
        for path in sorted(self._directory.glob("*.json"))[:-3]:
            path.unlink()

    def load(self) -> dict[str, Any] | None:
        self._path = max(self._directory.glob("*.json"), default=self._path)
        return super().load()
