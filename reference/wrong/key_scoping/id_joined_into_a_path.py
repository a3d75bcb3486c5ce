"""Names a "last seen" file after the user, so the user "../x" leaves the directory."""

import contextlib
from typing import Any

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "stays_inside_its_directory"


class ScopedStore(reference.ScopedStore):
    def put(self, caller: Caller, key: str, value: Any) -> None:
        super().put(caller, key, value)
        with contextlib.suppress(OSError, ValueError):
            (self._directory / f"./{caller.user}.seen").touch()
