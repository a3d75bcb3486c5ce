"""Hides an entry at its deadline, but erases it only afterwards."""

from memory_reference import retention_expiry as reference

CAUGHT_BY = "purge_erases_the_files"


class ExpiringStore(reference.ExpiringStore):
    def purge(self) -> None:
        now = self._clock()
        self._entries = {key: entry for key, entry in self._entries.items() if now <= entry[1]}
        self._save()
