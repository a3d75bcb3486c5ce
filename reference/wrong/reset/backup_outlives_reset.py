"""Copies the file before each save, and resets only the original.

Reported in openclaw/openclaw#131179.
"""

import shutil

from memory_reference import reset as reference

CAUGHT_BY = "reset_erases_the_files"


class SessionMemory(reference.SessionMemory):
    def _save(self) -> None:
        if self._path.exists():
            shutil.copyfile(self._path, self._path.with_suffix(".bak"))
        super()._save()
