"""Backs its file up every 400 writes, and a reset knows nothing of the backup."""

import shutil

from memory_reference import reset as reference

CAUGHT_BY = "holds_up_with_age"


class SessionMemory(reference.SessionMemory):
    _writes = 0

    def _save(self) -> None:
        super()._save()
        self._writes += 1
        if self._writes % 400 == 0:
            shutil.copyfile(self._path, self._path.with_suffix(".bak"))
