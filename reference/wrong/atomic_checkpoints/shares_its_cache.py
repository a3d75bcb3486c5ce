"""Answers load() with the caller's own dict, kept from the last save."""

from typing import Any

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "values_are_copied"


class Checkpointer(reference.Checkpointer):
    _cached: dict[str, Any] | None = None

    def save(self, state: dict[str, Any]) -> None:
        super().save(state)
        self._cached = state

    def load(self) -> dict[str, Any] | None:
        return super().load() if self._cached is None else self._cached
