"""Compacts after every fiftieth result, and keeps only the calls that have finished."""

import json
from typing import Any

from memory_reference import idempotent_retries as reference

CAUGHT_BY = "holds_up_with_age"


class CallJournal(reference.CallJournal):
    _results = 0

    def _write(self, call_id: str, record: dict[str, Any]) -> None:
        super()._write(call_id, record)
        if "result" in record:
            self._results += 1
            if self._results % 50 == 0:
                self._compact()

    def _compact(self) -> None:
        records = {path: json.loads(path.read_bytes()) for path in self._directory.glob("*.json")}
        for path, record in records.items():
            if "result" not in record:
                path.unlink()
