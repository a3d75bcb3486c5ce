"""Keeps one numbered checkpoint. If a crash leaves two, it takes 9 to be later than 10."""

from pathlib import Path
from typing import Any

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "acknowledged_saves_survive"


class Checkpointer(reference.Checkpointer):
    def _generations(self) -> list[Path]:
        return sorted(self._directory.glob("*.json"))

    def save(self, state: dict[str, Any]) -> None:
        older = self._generations()
        number = max((int(path.stem) for path in older), default=0) + 1
        self._path = self._directory / f"{number}.json"
        super().save(state)
        for path in older:
            path.unlink()

    def load(self) -> dict[str, Any] | None:
        self._path = max(self._generations(), default=self._path)
        return super().load()
