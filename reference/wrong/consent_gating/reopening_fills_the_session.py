"""Starts a session with the durable values in it, as if it had just heard them."""

from collections.abc import Callable
from pathlib import Path

from memory_reference import consent_gating as reference

CAUGHT_BY = "reopening_keeps_only_the_durable_tier"


class ConsentMemory(reference.ConsentMemory):
    def __init__(self, directory: Path, ask: Callable[[str, str], bool | None]) -> None:
        super().__init__(directory, ask)
        self._session = {key: (value, "preference") for key, value in self._durable.items()}
