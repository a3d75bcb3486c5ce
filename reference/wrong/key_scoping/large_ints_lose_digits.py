"""Passes large integers through a float, as JavaScript would."""

import json
from typing import Any

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "any_json_survives"


class ScopedStore(reference.ScopedStore):
    def get(self, caller: Caller, key: str) -> Any:
        text = json.dumps(super().get(caller, key))
        return json.loads(text, parse_int=lambda digits: int(float(digits)))
