"""Appends safely, but once the log is large, empties it to write the newest state."""

import json
import os
from typing import Any

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "acknowledged_saves_survive"


class Checkpointer(reference.Checkpointer):
    def save(self, state: dict[str, Any]) -> None:
        line = b"\n" + json.dumps(state).encode() + b"\n"
        if not self._path.exists():
            self._write(self._draft, line)
            os.replace(self._draft, self._path)
        with self._path.open("ab" if self._path.stat().st_size < 900_000 else "wb") as file:
            file.write(line)
            file.flush()
            os.fsync(file.fileno())
        self._sync_directory()

    def load(self) -> dict[str, Any] | None:
        if not self._path.exists():
            return None
        lines = self._path.read_bytes().split(b"\n")
        while True:
            try:
                return dict(json.loads(lines.pop().decode()))
            except ValueError:
                continue  # A torn line. With no whole one left, pop raises.
