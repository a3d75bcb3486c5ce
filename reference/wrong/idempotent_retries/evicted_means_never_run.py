"""Evicts from its index as that passes 128 calls, and takes a miss there for a new call."""

from typing import Any

from memory_reference import idempotent_retries as reference

CAUGHT_BY = "holds_up_with_age"


class CallJournal(reference.CallJournal):
    def _recover(self) -> None:
        super()._recover()
        self._index = dict.fromkeys(sorted(self._directory.glob("*.json")))

    def _read(self, call_id: str) -> dict[str, Any] | None:
        return super()._read(call_id) if self._path(call_id) in self._index else None

    def _write(self, call_id: str, record: dict[str, Any]) -> None:
        super()._write(call_id, record)
        self._index[self._path(call_id)] = None
        if len(self._index) > 128:
            del self._index[next(iter(self._index))]
