"""Keeps the last state on the class, where a store on another directory finds it."""

import json
from typing import Any, ClassVar

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "instances_share_nothing"


class Checkpointer(reference.Checkpointer):
    _last: ClassVar[str] = "null"

    def save(self, state: dict[str, Any]) -> None:
        super().save(state)
        Checkpointer._last = json.dumps(state)

    def load(self) -> dict[str, Any] | None:
        return super().load() if self._path.exists() else json.loads(self._last)
