"""Quietly shortens any period of more than a year."""

import math

from memory_reference import retention_expiry as reference

CAUGHT_BY = "expires_exactly_on_time"


class ExpiringStore(reference.ExpiringStore):
    def put(self, key: str, value: str, ttl: float) -> None:
        super().put(key, value, min(ttl, 365 * 86400) if math.isfinite(ttl) else ttl)
