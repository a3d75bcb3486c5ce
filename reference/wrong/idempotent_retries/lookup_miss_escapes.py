"""Lets the lookup's KeyError escape, so a call that never ran can never be made."""

from typing import Any

from memory_reference import idempotent_retries as reference
from memory_reference.idempotent_retries import Execute, Lookup

CAUGHT_BY = "doubt_is_settled_or_reported"


class CallJournal(reference.CallJournal):
    def _settle(
        self, call_id: str, args: dict[str, Any], execute: Execute, lookup: Lookup | None
    ) -> Any:
        return lookup(call_id) if lookup else super()._settle(call_id, args, execute, None)
