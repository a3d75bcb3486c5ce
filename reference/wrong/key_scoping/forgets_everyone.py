"""Forgetting one owner clears the whole store.

Reported in mem0ai/mem0#3928.
"""

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "forget_removes_only_its_owner"


class ScopedStore(reference.ScopedStore):
    def forget(self, caller: Caller) -> None:
        super().forget(caller)
        for path in self._directory.glob("*.json"):
            path.unlink()
