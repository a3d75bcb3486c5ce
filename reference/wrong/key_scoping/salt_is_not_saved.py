"""Salts its file names with a value that is new each time it is opened."""

import os
from pathlib import Path

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "survives_reopening"


class ScopedStore(reference.ScopedStore):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._salt = os.urandom(8).hex()

    def _owner(self, caller: Caller) -> str:
        return self._salt + super()._owner(caller)
