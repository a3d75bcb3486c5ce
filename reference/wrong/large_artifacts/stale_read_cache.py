"""Caches what it reads, and goes on giving it after the artifact is replaced."""

from pathlib import Path

from memory_reference import large_artifacts as reference

CAUGHT_BY = "artifacts_stay_until_replaced_or_removed"


class Workspace(reference.Workspace):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._cache: dict[str, bytes] = {}

    def read(self, name: str) -> bytes:
        return self._cache.setdefault(name, super().read(name))
