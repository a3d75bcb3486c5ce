"""Caches the result that settled a doubt, and hands that very object to the caller."""

import copy
from pathlib import Path
from typing import Any

from memory_reference import idempotent_retries as reference
from memory_reference.idempotent_retries import Execute, Lookup

CAUGHT_BY = "values_are_copied"


class CallJournal(reference.CallJournal):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._settled: dict[str, Any] = {}

    def _settle(
        self, call_id: str, args: dict[str, Any], execute: Execute, lookup: Lookup | None
    ) -> Any:
        self._settled[call_id] = super()._settle(call_id, args, execute, lookup)
        return self._settled[call_id]

    def _read(self, call_id: str) -> dict[str, Any] | None:
        record = super()._read(call_id)
        if record and call_id in self._settled:
            record["result"] = copy.deepcopy(self._settled[call_id])
        return record
