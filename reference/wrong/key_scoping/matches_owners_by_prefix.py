"""Lists keys by the prefix "app:user", which for "a1" also finds those of "a12".

Reported in langchain-ai/langgraphjs#2721.
"""

import json
from typing import Any

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "owners_never_see_each_other"


class ScopedStore(reference.ScopedStore):
    def put(self, caller: Caller, key: str, value: Any) -> None:
        super().put(caller, key, value)
        label = self._path(caller).with_suffix(".owner")
        label.write_bytes(f"{caller.app}:{caller.user}".encode())

    def keys(self, caller: Caller) -> list[str]:
        found = set(super().keys(caller))
        for path in self._directory.glob("*.json"):
            label = path.with_suffix(".owner").read_bytes().decode()
            if label.startswith(f"{caller.app}:{caller.user}"):
                found.update(json.loads(path.read_bytes()))
        return list(found)
