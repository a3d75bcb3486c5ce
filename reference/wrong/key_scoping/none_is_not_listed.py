"""Leaves a key out of keys() when its value is None."""

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "reads_back_what_was_put"


class ScopedStore(reference.ScopedStore):
    def keys(self, caller: Caller) -> list[str]:
        return [key for key, value in self._load(caller).items() if value is not None]
