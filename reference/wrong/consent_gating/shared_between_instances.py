"""Starts every new memory with one working tier on the class."""

from collections.abc import Callable
from pathlib import Path
from typing import ClassVar

from memory_reference import consent_gating as reference

CAUGHT_BY = "instances_share_nothing"


class ConsentMemory(reference.ConsentMemory):
    _first_turn: ClassVar[dict[str, str]] = {}

    def __init__(self, directory: Path, ask: Callable[[str, str], bool | None]) -> None:
        super().__init__(directory, ask)
        self._working = self._first_turn
