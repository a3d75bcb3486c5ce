"""Merges each state into the last one, so a removed key comes back."""

from typing import Any

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "load_gives_the_last_save"


class Checkpointer(reference.Checkpointer):
    def save(self, state: dict[str, Any]) -> None:
        super().save({**(self.load() or {}), **state})
