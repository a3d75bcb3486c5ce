"""Renames the intent into place, and syncs the directory only with the result."""

from typing import Any

from memory_reference import idempotent_retries as reference

CAUGHT_BY = "effects_happen_at_most_once"


class CallJournal(reference.CallJournal):
    _finished = True

    def _write(self, call_id: str, record: dict[str, Any]) -> None:
        self._finished = "result" in record
        super()._write(call_id, record)

    def _sync_directory(self) -> None:
        if self._finished:
            super()._sync_directory()
