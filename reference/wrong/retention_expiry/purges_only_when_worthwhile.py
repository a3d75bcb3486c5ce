"""Rewrites its file only once more than a tenth of the entries have expired."""

from memory_reference import retention_expiry as reference

CAUGHT_BY = "purge_erases_the_files"


class ExpiringStore(reference.ExpiringStore):
    def purge(self) -> None:
        if len(self._live()) < 0.9 * len(self._entries):
            super().purge()
