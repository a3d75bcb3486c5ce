"""Has no state for "outcome unknown": without a lookup, an unfinished call runs again.

Reported in openclaw/openclaw#88015.
"""

from typing import Any

from memory_reference import idempotent_retries as reference
from memory_reference.idempotent_retries import Execute, Lookup

CAUGHT_BY = "effects_happen_at_most_once"


class CallJournal(reference.CallJournal):
    def _settle(
        self, call_id: str, args: dict[str, Any], execute: Execute, lookup: Lookup | None
    ) -> Any:
        if lookup is None:
            return execute(call_id, args)
        return super()._settle(call_id, args, execute, lookup)
