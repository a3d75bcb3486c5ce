"""Starts a new file each time it is opened."""

from collections.abc import Collection
from pathlib import Path

from memory_reference import refused_fields as reference

CAUGHT_BY = "survives_reopening"


class Notebook(reference.Notebook):
    def __init__(self, directory: Path, keep: Collection[str], refuse: Collection[str]) -> None:
        super().__init__(directory, keep, refuse)
        self._path.write_bytes(b"")
