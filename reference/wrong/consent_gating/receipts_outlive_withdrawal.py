"""Files a receipt for each yes, value included, and never removes one."""

import gzip
import json

from memory_reference import consent_gating as reference

CAUGHT_BY = "withdraw_erases_the_files"


class ConsentMemory(reference.ConsentMemory):
    def _approved(self, key: str, value: str) -> bool:
        approved = super()._approved(key, value)
        if approved:
            with gzip.open(self._path.with_name("receipts.gz"), "at", encoding="utf-8") as file:
                file.write(json.dumps([key, value]) + "\n")
        return approved
