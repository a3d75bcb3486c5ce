"""Skips a put of the value that is already there, and with it the new period."""

import math

from memory_reference import retention_expiry as reference

CAUGHT_BY = "each_put_starts_its_own_period"


class ExpiringStore(reference.ExpiringStore):
    def put(self, key: str, value: str, ttl: float) -> None:
        if self.get(key) != value or not 0 < ttl < math.inf:
            super().put(key, value, ttl)
