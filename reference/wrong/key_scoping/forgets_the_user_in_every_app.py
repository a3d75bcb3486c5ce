"""Forgets by user id alone, and so hits that id in other apps."""

import hashlib
from pathlib import Path

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "forget_removes_only_its_owner"


class ScopedStore(reference.ScopedStore):
    def forget(self, caller: Caller) -> None:
        suffix = self._path(caller).name.partition("-")[2]
        for path in self._directory.glob(f"*-{suffix}"):
            path.unlink()

    def _path(self, caller: Caller) -> Path:
        path = super()._path(caller)
        return path.with_stem(f"{path.stem}-{hashlib.sha256(caller.user.encode()).hexdigest()}")
