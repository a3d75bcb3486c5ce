"""Confuses the empty state with no state."""

from typing import Any

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "load_gives_the_last_save"


class Checkpointer(reference.Checkpointer):
    def load(self) -> dict[str, Any] | None:
        return super().load() or None
