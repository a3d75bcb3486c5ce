"""Records the tool's error as the result of the call instead of raising it."""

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
            except Exception as error:
                return {"error": str(error)}

        return super().call(call_id, args, attempt, lookup)
