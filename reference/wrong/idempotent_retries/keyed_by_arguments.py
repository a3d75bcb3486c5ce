"""Takes equal arguments for the same call, so a second, intended one never runs."""

import json
from typing import Any

from memory_reference import idempotent_retries as reference
from memory_reference.idempotent_retries import Execute, Lookup

CAUGHT_BY = "new_ids_always_run"


class CallJournal(reference.CallJournal):
    def call(
        self, call_id: str, args: dict[str, Any], execute: Execute, lookup: Lookup | None = None
    ) -> Any:
        for path in self._directory.glob("*.json"):
            record = json.loads(path.read_bytes())
            if record["args"] == self._fingerprint(args) and "result" in record:
                return record["result"]
        return super().call(call_id, args, execute, lookup)
