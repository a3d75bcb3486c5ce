"""Removes the old entry before it has checked the new one."""

from memory_reference import retention_expiry as reference

CAUGHT_BY = "a_bad_ttl_spoils_nothing"


class ExpiringStore(reference.ExpiringStore):
    def put(self, key: str, value: str, ttl: float) -> None:
        self._entries.pop(key, None)
        super().put(key, value, ttl)
