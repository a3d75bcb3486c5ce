"""Forgets the intent when the tool raises, though a timeout can follow the effect."""

from typing import Any

from memory_reference import idempotent_retries as reference
from memory_reference.idempotent_retries import Execute, Lookup

CAUGHT_BY = "doubt_is_settled_or_reported"


class CallJournal(reference.CallJournal):
    def call(
        self, call_id: str, args: dict[str, Any], execute: Execute, lookup: Lookup | None = None
    ) -> Any:
        def attempt(call_id: str, args: dict[str, Any]) -> Any:
            try:
                return execute(call_id, args)
            except Exception:
                self._path(call_id).unlink()
                raise

        return super().call(call_id, args, attempt, lookup)
