"""Names each record with its id in hex, which is too long a file name for a long id."""

from pathlib import Path

from memory_reference import idempotent_retries as reference

CAUGHT_BY = "any_text_is_a_valid_id"


class CallJournal(reference.CallJournal):
    def _path(self, call_id: str) -> Path:
        return self._directory / f"{call_id.encode().hex()}.json"
