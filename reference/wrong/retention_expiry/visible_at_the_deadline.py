"""Compares with <=, so an entry is still there at its deadline."""

from memory_reference import retention_expiry as reference

CAUGHT_BY = "expires_exactly_on_time"


class ExpiringStore(reference.ExpiringStore):
    def _live(self) -> dict[str, tuple[str, float]]:
        return {key: entry for key, entry in self._entries.items() if self._clock() <= entry[1]}
