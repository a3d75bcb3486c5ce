"""Keeps the value in a file while the prompt is open, and deletes it afterwards."""

import json

from memory_reference import consent_gating as reference

CAUGHT_BY = "never_writes_without_consent"


class ConsentMemory(reference.ConsentMemory):
    def _approved(self, key: str, value: str) -> bool:
        pending = self._path.with_name("pending.json")
        pending.write_text(json.dumps([key, value]), encoding="utf-8")
        try:
            return super()._approved(key, value)
        finally:
            pending.unlink()
