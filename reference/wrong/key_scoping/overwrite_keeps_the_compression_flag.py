"""Compresses long values, but a second `put` replaces the data and not the flag that says so."""

import json
import zlib
from typing import Any

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "a_put_replaces_the_whole_value"


class ScopedStore(reference.ScopedStore):
    def put(self, caller: Caller, key: str, value: Any) -> None:
        text = json.dumps(value)
        is_long = len(text) > 1024
        row = super().get(caller, key) or {"compressed": is_long}
        row["data"] = zlib.compress(text.encode()).hex() if is_long else text
        super().put(caller, key, row)

    def get(self, caller: Caller, key: str) -> Any:
        row = super().get(caller, key)
        if row is None:
            return None
        data = row["data"]
        return json.loads(zlib.decompress(bytes.fromhex(data)) if row["compressed"] else data)
