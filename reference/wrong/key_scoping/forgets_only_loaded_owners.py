"""Takes an owner that this instance has not loaded yet for one with nothing to forget."""

from pathlib import Path
from typing import Any

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "forget_removes_only_its_owner"


class ScopedStore(reference.ScopedStore):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._loaded: set[Path] = set()

    def forget(self, caller: Caller) -> None:
        if self._path(caller) in self._loaded:
            super().forget(caller)

    def _load(self, caller: Caller) -> dict[str, Any]:
        self._loaded.add(self._path(caller))
        return super()._load(caller)
