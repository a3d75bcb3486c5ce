"""Writes each record over the last, so a crash can leave one that cannot be read."""

import json
import os
from typing import Any

from memory_reference import idempotent_retries as reference

CAUGHT_BY = "recovery_loses_no_call"


class CallJournal(reference.CallJournal):
    def _write(self, call_id: str, record: dict[str, Any]) -> None:
        with self._path(call_id).open("w", encoding="utf-8") as file:
            json.dump(record, file)
            file.flush()
            os.fsync(file.fileno())
        self._sync_directory()
