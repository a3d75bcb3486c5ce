"""Lists the bad periods instead of the good ones, and misses NaN."""

import math

from memory_reference import retention_expiry as reference

CAUGHT_BY = "refuses_a_bad_ttl"


class ExpiringStore(reference.ExpiringStore):
    def put(self, key: str, value: str, ttl: float) -> None:
        if ttl <= 0 or math.isinf(ttl):
            raise ValueError("ttl must be positive and finite")
        self._entries[key] = (value, self._clock() + ttl)
        self._save()
