"""Gives all callers without a user one shared memory."""

from pathlib import Path

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "refuses_an_empty_owner"


class ScopedStore(reference.ScopedStore):
    def _path(self, caller: Caller) -> Path:
        if caller.app and not caller.user:
            return self._directory / "anonymous.json"
        return super()._path(caller)
