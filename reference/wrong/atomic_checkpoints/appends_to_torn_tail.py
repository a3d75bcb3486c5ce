"""Appends each state to a log and skips torn lines, but glues the next state to one."""

import contextlib
import json
import os
from typing import Any

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "acknowledged_saves_survive"


class Checkpointer(reference.Checkpointer):
    def save(self, state: dict[str, Any]) -> None:
        line = json.dumps(state).encode() + b"\n"
        if self._path.exists() and self._path.stat().st_size < 65536:
            with self._path.open("ab") as file:
                file.write(line)
                file.flush()
                os.fsync(file.fileno())
        else:
            self._write(self._draft, line)
            os.replace(self._draft, self._path)
        self._sync_directory()

    def load(self) -> dict[str, Any] | None:
        if not self._path.exists():
            return None
        for line in reversed(self._path.read_bytes().split(b"\n")):
            with contextlib.suppress(ValueError):
                return dict(json.loads(line.decode()))
        raise ValueError("the log holds no whole state")
