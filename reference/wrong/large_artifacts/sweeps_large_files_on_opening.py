"""Deletes large orphans on opening, on the word of a manifest that may not be durable yet."""

from pathlib import Path

from memory_reference import large_artifacts as reference

CAUGHT_BY = "acknowledged_saves_survive"


class Workspace(reference.Workspace):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        small = [path.name for path in directory.glob("*.blob") if path.stat().st_size <= 4096]
        self._sweep({file: file for file in [*small, *self._files().values()]})
