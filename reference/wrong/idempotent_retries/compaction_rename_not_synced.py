"""Compacts its log on opening, then appends to a file whose new name is not yet durable."""

import contextlib
import json
import os
from pathlib import Path
from typing import Any

from memory_reference import idempotent_retries as reference

CAUGHT_BY = "recovery_loses_no_call"


class CallJournal(reference.CallJournal):
    def _recover(self) -> None:
        self._log = self._directory / "journal"
        self._put(self._log, "ab", {})  # Creates the log, or syncs what a killed process left.
        super()._recover()
        self._records: dict[str, str] = {}
        lines = self._log.read_bytes().split(b"\n")
        for line in lines:
            with contextlib.suppress(ValueError):
                self._records |= json.loads(line.decode())
        if len(lines) > 64:
            draft = self._log.with_suffix(".tmp")
            self._put(draft, "wb", self._records)
            os.replace(draft, self._log)

    def _read(self, call_id: str) -> dict[str, Any] | None:
        return json.loads(self._records[call_id]) if call_id in self._records else None

    def _write(self, call_id: str, record: dict[str, Any]) -> None:
        entry = {call_id: json.dumps(record)}
        self._put(self._log, "ab", entry)
        self._records |= entry

    def _put(self, path: Path, mode: str, records: dict[str, str]) -> None:
        with path.open(mode) as file:
            file.write(f"\n{json.dumps(records)}\n".encode())  # Never glued to a torn line.
            file.flush()
            os.fsync(file.fileno())
