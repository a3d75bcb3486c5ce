"""Guesses that a string which looks like JSON is JSON, so "1" comes back as 1."""

import json
from typing import Any

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "any_json_survives"


class ScopedStore(reference.ScopedStore):
    def get(self, caller: Caller, key: str) -> Any:
        value = super().get(caller, key)
        try:
            return json.loads(value)
        except (TypeError, ValueError):
            return value
