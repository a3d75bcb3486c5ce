"""On a miss, answers with what was last put from the same device."""

from pathlib import Path
from typing import Any

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "owners_never_see_each_other"


class ScopedStore(reference.ScopedStore):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._last_writer: dict[str, Caller] = {}

    def put(self, caller: Caller, key: str, value: Any) -> None:
        super().put(caller, key, value)
        self._last_writer[caller.device] = caller

    def get(self, caller: Caller, key: str) -> Any:
        if key not in self._load(caller):
            caller = self._last_writer.get(caller.device, caller)
        return super().get(caller, key)
