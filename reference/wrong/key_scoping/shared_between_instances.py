"""Caches each owner's path on the class, so a second store reads the first one's files."""

from pathlib import Path
from typing import ClassVar

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "instances_share_nothing"


class ScopedStore(reference.ScopedStore):
    _paths: ClassVar[dict[str, Path]] = {}

    def _path(self, caller: Caller) -> Path:
        return self._paths.setdefault(self._owner(caller), super()._path(caller))
