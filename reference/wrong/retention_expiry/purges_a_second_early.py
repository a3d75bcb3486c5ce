"""Also erases entries that are in their last second."""

from memory_reference import retention_expiry as reference

CAUGHT_BY = "purge_keeps_live_entries"


class ExpiringStore(reference.ExpiringStore):
    def purge(self) -> None:
        soon = self._clock() + 1
        self._entries = {key: entry for key, entry in self._entries.items() if soon <= entry[1]}
        self._save()
