"""Skips a torn line of its journal when reading, but appends the next record to it."""

import contextlib
import json
import os
from typing import Any

from memory_reference import idempotent_retries as reference

CAUGHT_BY = "effects_happen_at_most_once"


class CallJournal(reference.CallJournal):
    def _recover(self) -> None:
        self._append(b"")
        super()._recover()

    def _append(self, data: bytes) -> None:
        with (self._directory / "journal").open("ab") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())

    def _write(self, call_id: str, record: dict[str, Any]) -> None:
        self._append(json.dumps({call_id: record}).encode() + b"\n")

    def _read(self, call_id: str) -> dict[str, Any] | None:
        records: dict[str, dict[str, Any]] = {}
        for line in (self._directory / "journal").read_bytes().split(b"\n"):
            with contextlib.suppress(ValueError):
                records.update(json.loads(line.decode()))
        return records.get(call_id)
