"""Takes a period of 0 for a missing argument."""

from memory_reference import retention_expiry as reference

CAUGHT_BY = "refuses_a_bad_ttl"


class ExpiringStore(reference.ExpiringStore):
    def put(self, key: str, value: str, ttl: float) -> None:
        super().put(key, value, ttl or 3600)
