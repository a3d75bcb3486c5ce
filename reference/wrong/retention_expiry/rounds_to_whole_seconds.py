"""Drops the fraction of a second from each deadline."""

from memory_reference import retention_expiry as reference

CAUGHT_BY = "expires_exactly_on_time"


class ExpiringStore(reference.ExpiringStore):
    def put(self, key: str, value: str, ttl: float) -> None:
        super().put(key, value, ttl)
        self._entries[key] = (value, int(self._clock() + ttl))
        self._save()
