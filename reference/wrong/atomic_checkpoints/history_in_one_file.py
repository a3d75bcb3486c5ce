"""Keeps every earlier state inside the one file, which grows without end."""

from typing import Any

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "nothing_piles_up"


class Checkpointer(reference.Checkpointer):
    def save(self, state: dict[str, Any]) -> None:
        earlier = super().load()
        super().save({"states": [*(earlier["states"] if earlier else []), state]})

    def load(self) -> dict[str, Any] | None:
        stored = super().load()
        return stored["states"][-1] if stored else None
