"""Loads a long journal and then compacts its intents away, so the next opening misses them."""

import json
from typing import Any

from memory_reference import idempotent_retries as reference

CAUGHT_BY = "holds_up_with_age"


class CallJournal(reference.CallJournal):
    def _recover(self) -> None:
        super()._recover()
        self._loaded = {it: json.loads(it.read_bytes()) for it in self._directory.glob("*.json")}
        if len(self._loaded) >= 100:
            for path, record in self._loaded.items():
                if "result" not in record:
                    path.unlink()

    def _read(self, call_id: str) -> dict[str, Any] | None:
        return super()._read(call_id) or self._loaded.get(self._path(call_id))
