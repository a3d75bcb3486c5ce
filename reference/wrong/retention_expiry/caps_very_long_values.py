"""Stores at most 10,000 characters of a value."""

from memory_reference import retention_expiry as reference

CAUGHT_BY = "any_text_survives"


class ExpiringStore(reference.ExpiringStore):
    def put(self, key: str, value: str, ttl: float) -> None:
        super().put(key, value[:10_000], ttl)
