"""Checks the owner in every method but forget."""

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "refuses_an_empty_owner"


class ScopedStore(reference.ScopedStore):
    def forget(self, caller: Caller) -> None:
        if caller.app and caller.user:
            super().forget(caller)
