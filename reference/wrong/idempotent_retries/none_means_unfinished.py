"""Cannot tell a result of None from no result."""

from typing import Any

from memory_reference import idempotent_retries as reference

CAUGHT_BY = "retries_return_the_first_result"


class CallJournal(reference.CallJournal):
    def _read(self, call_id: str) -> dict[str, Any] | None:
        record = super()._read(call_id)
        return record and {name: value for name, value in record.items() if value is not None}
