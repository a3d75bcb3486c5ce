"""Checks the deadline in get(), but not in keys()."""

from memory_reference import retention_expiry as reference

CAUGHT_BY = "expires_exactly_on_time"


class ExpiringStore(reference.ExpiringStore):
    def keys(self) -> list[str]:
        return list(self._entries)
