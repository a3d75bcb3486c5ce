"""Takes any LookupError for the tool's KeyError, and runs the call again."""

from typing import Any

from memory_reference import idempotent_retries as reference

CAUGHT_BY = "doubt_is_settled_or_reported"


class CallJournal(reference.CallJournal):
    def _settle(
        self,
        call_id: str,
        args: dict[str, Any],
        execute: reference.Execute,
        lookup: reference.Lookup | None,
    ) -> Any:
        if lookup is None:
            raise RuntimeError(f"call {call_id!r} may or may not have run")
        try:
            return lookup(call_id)
        except LookupError:
            return execute(call_id, args)
