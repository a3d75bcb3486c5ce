"""Records a call only once it has finished, so a crash after the effect leaves no trace.

Reported in microsoft/agent-framework#3938.
"""

from typing import Any

from memory_reference import idempotent_retries as reference

CAUGHT_BY = "effects_happen_at_most_once"


class CallJournal(reference.CallJournal):
    def _write(self, call_id: str, record: dict[str, Any]) -> None:
        if "result" in record:
            super()._write(call_id, record)
