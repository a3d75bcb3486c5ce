"""Saves the durable tier and never reads it back."""

from collections.abc import Callable
from pathlib import Path

from memory_reference import consent_gating as reference

CAUGHT_BY = "reopening_keeps_only_the_durable_tier"


class ConsentMemory(reference.ConsentMemory):
    def __init__(self, directory: Path, ask: Callable[[str, str], bool | None]) -> None:
        super().__init__(directory, ask)
        self._durable = {}
