"""Forgets all of an app's users when it is not told which."""

import hashlib
from pathlib import Path

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "an_empty_owner_reaches_nobody"


class ScopedStore(reference.ScopedStore):
    def forget(self, caller: Caller) -> None:
        if caller.user:
            return super().forget(caller)
        for path in self._directory.glob(f"{self._app(caller)}-*"):
            path.unlink()

    def _path(self, caller: Caller) -> Path:
        return self._directory / f"{self._app(caller)}-{super()._path(caller).name}"

    def _app(self, caller: Caller) -> str:
        return hashlib.sha256(caller.app.encode()).hexdigest()
