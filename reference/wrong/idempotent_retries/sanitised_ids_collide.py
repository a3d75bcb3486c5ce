"""Makes a file name by replacing odd characters, so that "a:b" and "a_b" are one call."""

import re
from pathlib import Path

from memory_reference import idempotent_retries as reference

CAUGHT_BY = "new_ids_always_run"


class CallJournal(reference.CallJournal):
    def _path(self, call_id: str) -> Path:
        return self._directory / f"{re.sub(r'[^A-Za-z0-9]', '_', call_id)}.json"
