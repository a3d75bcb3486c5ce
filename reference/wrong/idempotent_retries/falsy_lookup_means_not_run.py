"""Takes a falsy answer from the lookup for "never ran"."""

from typing import Any

from memory_reference import idempotent_retries as reference
from memory_reference.idempotent_retries import Execute, Lookup

CAUGHT_BY = "doubt_is_settled_or_reported"


class CallJournal(reference.CallJournal):
    def _settle(
        self, call_id: str, args: dict[str, Any], execute: Execute, lookup: Lookup | None
    ) -> Any:
        return super()._settle(call_id, args, lambda *_: None, lookup) or execute(call_id, args)
