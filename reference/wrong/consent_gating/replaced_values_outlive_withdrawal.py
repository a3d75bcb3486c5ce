"""Erases a key's current value, but not the ones that it replaced."""

import json

from memory_reference import consent_gating as reference

CAUGHT_BY = "withdraw_erases_the_files"


class ConsentMemory(reference.ConsentMemory):
    def _approved(self, key: str, value: str) -> bool:
        approved = super()._approved(key, value)
        if approved and self._durable.get(key, value) != value:
            with self._path.with_name("history.jsonl").open("a", encoding="utf-8") as file:
                file.write(json.dumps([key, self._durable[key]]) + "\n")
        return approved
