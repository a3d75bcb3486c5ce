"""Sorts numbered checkpoints as text, so that 9 comes after 10."""

from pathlib import Path
from typing import Any

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "load_gives_the_last_save"


class Checkpointer(reference.Checkpointer):
    def _generations(self) -> list[Path]:
        return sorted(self._directory.glob("*.json"))

    def save(self, state: dict[str, Any]) -> None:
        number = max((int(path.stem) for path in self._generations()), default=0) + 1
        self._path = self._directory / f"{number}.json"
        super().save(state)
        for path in self._generations()[:-2]:
            path.unlink()

    def load(self) -> dict[str, Any] | None:
        self._path = max(self._generations(), default=self._path)
        return super().load()
