"""Takes an infinite period for "keep it as long as possible"."""

import sys

from memory_reference import retention_expiry as reference

CAUGHT_BY = "refuses_a_bad_ttl"


class ExpiringStore(reference.ExpiringStore):
    def put(self, key: str, value: str, ttl: float) -> None:
        super().put(key, value, min(ttl, sys.float_info.max))
