"""Remembers on the class which contents it has stored, also those in another directory."""

from pathlib import Path
from typing import ClassVar

from memory_reference import large_artifacts as reference

CAUGHT_BY = "instances_share_nothing"


class Workspace(reference.Workspace):
    _stored: ClassVar[dict[str, Path]] = {}

    def _store(self, name: str, content: bytes) -> str:
        file = self._file_name(name, content)
        if not self._stored.setdefault(file, self._directory / file).exists():
            super()._store(name, content)
        return file
