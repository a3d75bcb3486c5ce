"""Lets a put lengthen an entry's life, but never shorten it."""

import math

from memory_reference import retention_expiry as reference

CAUGHT_BY = "each_put_starts_its_own_period"


class ExpiringStore(reference.ExpiringStore):
    def put(self, key: str, value: str, ttl: float) -> None:
        _, old = self._entries.get(key, (value, -math.inf))
        super().put(key, value, ttl)
        self._entries[key] = (value, max(old, self._clock() + ttl))
        self._save()
