"""Keeps a gzip copy of what was reset, in case the user regrets it."""

import gzip

from memory_reference import reset as reference

CAUGHT_BY = "reset_erases_the_files"


class SessionMemory(reference.SessionMemory):
    def reset(self) -> None:
        if self._path.exists():
            self._path.with_suffix(".gz").write_bytes(gzip.compress(self._path.read_bytes()))
        super().reset()
