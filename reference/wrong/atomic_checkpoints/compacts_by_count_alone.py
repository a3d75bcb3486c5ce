"""Starts its log afresh every 16 saves whatever their size, so 16 large states pile up."""

import json
import os
from typing import Any

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "nothing_piles_up"


class Checkpointer(reference.Checkpointer):
    _room = 0

    def save(self, state: dict[str, Any]) -> None:
        line = json.dumps(state).encode() + b"\n"
        room, self._room = self._room, 0  # After a failure the tail may be torn: start afresh.
        if room:
            with self._path.open("ab") as file:
                file.write(line)
                file.flush()
                os.fsync(file.fileno())
        else:
            self._write(self._draft, line)
            os.replace(self._draft, self._path)
            self._sync_directory()
        self._room = (room or 16) - 1

    def load(self) -> dict[str, Any] | None:
        if not self._path.exists():
            return None
        first, *appended = self._path.read_bytes().split(b"\n")
        state: dict[str, Any] = json.loads(first)
        for line in appended:
            try:
                state = json.loads(line.decode())
            except ValueError:
                break  # A torn tail.
        return state
