"""Returns what the lookup found without recording it, so the next retry is in doubt again."""

from typing import Any

from memory_reference import idempotent_retries as reference
from memory_reference.idempotent_retries import Execute, Lookup

CAUGHT_BY = "doubt_is_settled_or_reported"


class CallJournal(reference.CallJournal):
    def call(
        self, call_id: str, args: dict[str, Any], execute: Execute, lookup: Lookup | None = None
    ) -> Any:
        record = self._read(call_id)
        if record == {"args": self._fingerprint(args)}:
            return self._settle(call_id, args, execute, lookup)
        return super().call(call_id, args, execute, lookup)
