"""Spells the owner out in hex, which is too long a file name for a long id."""

from pathlib import Path

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "any_text_is_a_valid_id"


class ScopedStore(reference.ScopedStore):
    def _path(self, caller: Caller) -> Path:
        return super()._path(caller).with_stem(self._owner(caller).encode().hex())
