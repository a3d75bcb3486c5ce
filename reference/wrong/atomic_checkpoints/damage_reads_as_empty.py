"""Saves correctly, but takes an unreadable checkpoint for a fresh start."""

from typing import Any

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "damage_is_not_emptiness"


class Checkpointer(reference.Checkpointer):
    def load(self) -> dict[str, Any] | None:
        try:
            return super().load()
        except ValueError:
            return None
