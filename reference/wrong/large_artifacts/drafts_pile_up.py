"""Gives each draft a new name, and never removes those that a crash leaves."""

import os
import tempfile
from pathlib import Path

from memory_reference import large_artifacts as reference

CAUGHT_BY = "nothing_piles_up"


class Workspace(reference.Workspace):
    def _replace(self, path: Path, data: bytes) -> None:
        with tempfile.NamedTemporaryFile(dir=self._directory, delete=False) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(file.name, path)
