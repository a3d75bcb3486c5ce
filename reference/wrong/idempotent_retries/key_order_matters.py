"""Refuses a true retry whose arguments come in another order."""

import json
from typing import Any

from memory_reference import idempotent_retries as reference

CAUGHT_BY = "retries_return_the_first_result"


class CallJournal(reference.CallJournal):
    def _fingerprint(self, args: dict[str, Any]) -> str:
        return json.dumps(args)
