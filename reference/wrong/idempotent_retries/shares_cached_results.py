"""Hands every retry the same cached object, which the caller may have changed."""

from pathlib import Path
from typing import Any

from memory_reference import idempotent_retries as reference
from memory_reference.idempotent_retries import Execute, Lookup

CAUGHT_BY = "values_are_copied"


class CallJournal(reference.CallJournal):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._results: dict[str, Any] = {}

    def call(
        self, call_id: str, args: dict[str, Any], execute: Execute, lookup: Lookup | None = None
    ) -> Any:
        return self._results.setdefault(call_id, super().call(call_id, args, execute, lookup))
