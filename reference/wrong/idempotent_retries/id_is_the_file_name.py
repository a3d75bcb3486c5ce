"""Uses the id as a file name, so "../x" leaves the directory."""

from pathlib import Path

from memory_reference import idempotent_retries as reference

CAUGHT_BY = "stays_inside_its_directory"


class CallJournal(reference.CallJournal):
    def _path(self, call_id: str) -> Path:
        return self._directory / f"{call_id}.json"
