"""Drops expired entries from memory, and leaves the file for the next put."""

from memory_reference import retention_expiry as reference

CAUGHT_BY = "purge_erases_the_files"


class ExpiringStore(reference.ExpiringStore):
    def purge(self) -> None:
        self._entries = self._live()
