"""Erases the live entries along with the expired ones."""

from memory_reference import retention_expiry as reference

CAUGHT_BY = "purge_keeps_live_entries"


class ExpiringStore(reference.ExpiringStore):
    def purge(self) -> None:
        self._entries = {}
        self._save()
