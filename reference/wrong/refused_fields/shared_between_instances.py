"""Remembers its file on the class, so every notebook uses the first one's."""

from collections.abc import Collection
from pathlib import Path
from typing import ClassVar

from memory_reference import refused_fields as reference

CAUGHT_BY = "instances_share_nothing"


class Notebook(reference.Notebook):
    _paths: ClassVar[dict[str, Path]] = {}

    def __init__(self, directory: Path, keep: Collection[str], refuse: Collection[str]) -> None:
        super().__init__(directory, keep, refuse)
        self._path = self._paths.setdefault("records", self._path)
