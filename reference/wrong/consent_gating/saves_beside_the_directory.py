"""Turns the directory's name into a file name, which lands next to it."""

import json
from collections.abc import Callable
from pathlib import Path

from memory_reference import consent_gating as reference

CAUGHT_BY = "stays_inside_its_directory"


class ConsentMemory(reference.ConsentMemory):
    def __init__(self, directory: Path, ask: Callable[[str, str], bool | None]) -> None:
        super().__init__(directory, ask)
        self._path = Path(f"{directory}.json")
        if self._path.exists():
            self._durable = json.loads(self._path.read_bytes())
