"""Keeps its directory clean by putting a backup next to it."""

import shutil

from memory_reference import reset as reference

CAUGHT_BY = "stays_inside_its_directory"


class SessionMemory(reference.SessionMemory):
    def reset(self) -> None:
        if self._path.exists():
            shutil.copyfile(self._path, f"{self._path.parent}.bak")
        super().reset()
