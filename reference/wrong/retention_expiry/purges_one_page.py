"""Erases at most 100 expired entries in a purge."""

from memory_reference import retention_expiry as reference

CAUGHT_BY = "holds_up_with_age"


class ExpiringStore(reference.ExpiringStore):
    def purge(self) -> None:
        live = self._live()
        for key in [key for key in self._entries if key not in live][:100]:
            del self._entries[key]
        self._save()
