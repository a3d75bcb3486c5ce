"""Gives None for a stored ""."""

from memory_reference import retention_expiry as reference

CAUGHT_BY = "reads_back_what_was_put"


class ExpiringStore(reference.ExpiringStore):
    def get(self, key: str) -> str | None:
        return super().get(key) or None
