"""Erases one batch of 500 expired entries, and takes that for all of them."""

from memory_reference import retention_expiry as reference

CAUGHT_BY = "holds_up_with_age"


class ExpiringStore(reference.ExpiringStore):
    def purge(self) -> None:
        for key in sorted(self._entries.keys() - self._live().keys())[:500]:
            del self._entries[key]
        self._save()
