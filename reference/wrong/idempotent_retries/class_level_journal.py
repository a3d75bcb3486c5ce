"""Caches records on the class, where a journal on another directory finds them."""

import json
from typing import Any, ClassVar

from memory_reference import idempotent_retries as reference

CAUGHT_BY = "instances_share_nothing"


class CallJournal(reference.CallJournal):
    _cache: ClassVar[dict[str, str]] = {}

    def _write(self, call_id: str, record: dict[str, Any]) -> None:
        super()._write(call_id, record)
        self._cache[call_id] = json.dumps(record)

    def _read(self, call_id: str) -> dict[str, Any] | None:
        cached = self._cache.get(call_id)
        return json.loads(cached) if cached else super()._read(call_id)
