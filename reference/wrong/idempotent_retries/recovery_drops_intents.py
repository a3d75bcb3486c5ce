"""Tidies unfinished records away on opening, and with them the only sign of doubt."""

import json

from memory_reference import idempotent_retries as reference

CAUGHT_BY = "effects_happen_at_most_once"


class CallJournal(reference.CallJournal):
    def _recover(self) -> None:
        for path in self._directory.glob("*.json"):
            if "result" not in json.loads(path.read_bytes()):
                path.unlink()
        super()._recover()
