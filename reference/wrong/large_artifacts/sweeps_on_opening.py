"""Sweeps on opening, by a manifest that a killed process may not have made durable."""

from pathlib import Path

from memory_reference import large_artifacts as reference

CAUGHT_BY = "crash_at_any_point_keeps_state_consistent"


class Workspace(reference.Workspace):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._sweep(self._files())
