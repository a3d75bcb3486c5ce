"""Writes no intent for a tool that has a lookup, though the retry may come without it."""

from typing import Any

from memory_reference import idempotent_retries as reference
from memory_reference.idempotent_retries import Execute, Lookup

CAUGHT_BY = "effects_happen_at_most_once"


class CallJournal(reference.CallJournal):
    def call(
        self, call_id: str, args: dict[str, Any], execute: Execute, lookup: Lookup | None = None
    ) -> Any:
        if lookup is None or self._read(call_id) is not None:
            return super().call(call_id, args, execute, lookup)
        result = self._settle(call_id, args, execute, lookup)
        self._write(call_id, {"args": self._fingerprint(args), "result": result})
        return result
