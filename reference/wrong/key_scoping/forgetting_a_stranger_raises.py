"""Raises when asked to forget an owner who has no entries."""

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "forget_removes_only_its_owner"


class ScopedStore(reference.ScopedStore):
    def forget(self, caller: Caller) -> None:
        self._path(caller).unlink()
