"""Drafts in the system temporary folder. Across file systems, shutil.move is a plain copy."""

import json
import shutil
import tempfile
from pathlib import Path
from typing import Any

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "crash_at_any_point_keeps_state_consistent"


class Checkpointer(reference.Checkpointer):
    def save(self, state: dict[str, Any]) -> None:
        with tempfile.TemporaryDirectory() as folder:
            draft = Path(folder) / "state.json"
            self._write(draft, json.dumps(state).encode())
            shutil.move(draft, self._path)
        self._sync_directory()
