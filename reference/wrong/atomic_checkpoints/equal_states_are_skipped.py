"""Skips a save that compares equal to the last one, though True == 1 == 1.0 in Python."""

import copy
from typing import Any

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "load_gives_the_last_save"


class Checkpointer(reference.Checkpointer):
    _last: dict[str, Any] | None = None

    def save(self, state: dict[str, Any]) -> None:
        if state != self._last:
            super().save(state)
            self._last = copy.deepcopy(state)
