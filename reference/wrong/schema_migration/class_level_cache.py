"""Keeps the last file on the class, where a store on another directory finds it."""

import json
from typing import ClassVar

from memory_reference import schema_migration as reference
from memory_reference.schema_migration import State

CAUGHT_BY = "instances_share_nothing"


class StateFile(reference.StateFile):
    _written: ClassVar[list[bytes]] = []

    def _replace(self, data: bytes) -> None:
        super()._replace(data)
        self._written[:] = [data]

    def _read(self) -> tuple[int, State] | None:
        return self._unwrap(json.loads(self._written[0])) if self._written else super()._read()
