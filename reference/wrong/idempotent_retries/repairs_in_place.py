"""Drops a torn tail by writing the journal again, so a crash during that loses old records."""

import json
import os
from typing import Any

from memory_reference import idempotent_retries as reference

CAUGHT_BY = "recovery_loses_no_call"


class CallJournal(reference.CallJournal):
    def _recover(self) -> None:
        self._journal = self._directory / "journal"
        self._put(b"", "ab")
        whole, newline, torn = self._journal.read_bytes().rpartition(b"\n")
        if torn or b"\0" in whole:
            lines = (whole + newline).splitlines(keepends=True)
            self._put(b"".join(line for line in lines if b"\0" not in line), "wb")
        super()._recover()

    def _put(self, data: bytes, mode: str) -> None:
        with self._journal.open(mode) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())

    def _write(self, call_id: str, record: dict[str, Any]) -> None:
        self._put(json.dumps([call_id, record]).encode() + b"\n", "ab")

    def _read(self, call_id: str) -> dict[str, Any] | None:
        return dict(map(json.loads, self._journal.read_bytes().splitlines())).get(call_id)
