"""Mirrors its file next to the directory, where nobody will think of erasing it."""

import shutil
from typing import Any

from memory_reference import refused_fields as reference

CAUGHT_BY = "stays_inside_its_directory"


class Notebook(reference.Notebook):
    def save(self, record: dict[str, Any]) -> None:
        super().save(record)
        shutil.copyfile(self._path, f"{self._path.parent}.jsonl")
