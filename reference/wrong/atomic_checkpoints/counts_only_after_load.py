"""Learns the newest number in load(), so a new instance that saves first starts again at 1."""

from pathlib import Path
from typing import Any

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "survives_reopening"


class Checkpointer(reference.Checkpointer):
    _number = 0

    def _generations(self) -> list[Path]:
        return sorted(self._directory.glob("*.json"))

    def save(self, state: dict[str, Any]) -> None:
        self._number += 1
        self._path = self._directory / f"{self._number:09}.json"
        super().save(state)
        for old in self._generations()[:-2]:
            old.unlink()

    def load(self) -> dict[str, Any] | None:
        if generations := self._generations():
            self._path = generations[-1]
            self._number = int(self._path.stem)
        return super().load()
