"""Keeps only the last 100 calls, so a late retry runs again."""

from pathlib import Path
from typing import Any

from memory_reference import idempotent_retries as reference

CAUGHT_BY = "holds_up_with_age"


class CallJournal(reference.CallJournal):
    def _path(self, call_id: str) -> Path:
        return self._directory / "calls.json"

    def _read(self, call_id: str) -> dict[str, Any] | None:
        return (super()._read(call_id) or {}).get(call_id)

    def _write(self, call_id: str, record: dict[str, Any]) -> None:
        records = {**(super()._read(call_id) or {}), call_id: record}
        super()._write(call_id, dict(list(records.items())[-100:]))
