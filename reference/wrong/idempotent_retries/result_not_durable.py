"""Syncs the intent with care, and returns the result before its rename is durable."""

from typing import Any

from memory_reference import idempotent_retries as reference

CAUGHT_BY = "recovery_loses_no_call"


class CallJournal(reference.CallJournal):
    _lazy = False

    def _write(self, call_id: str, record: dict[str, Any]) -> None:
        self._lazy = "result" in record
        super()._write(call_id, record)

    def _sync_directory(self) -> None:
        if not self._lazy:
            super()._sync_directory()
