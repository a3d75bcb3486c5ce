"""Uses default=str, so bytes and sets are saved as text instead of refused."""

import json
from typing import Any

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "what_save_accepts_load_gives_back"


class Checkpointer(reference.Checkpointer):
    def save(self, state: dict[str, Any]) -> None:
        super().save(json.loads(json.dumps(state, default=str)))
