"""Renames a draft into place with nothing synced, so the name can outrun the data.

Reported in plur-ai/plur#796.
"""

import json
import os
from typing import Any

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "crash_at_any_point_keeps_state_consistent"


class Checkpointer(reference.Checkpointer):
    def save(self, state: dict[str, Any]) -> None:
        self._draft.write_bytes(json.dumps(state).encode())
        os.replace(self._draft, self._path)
