"""Skips a purge that comes within a second of the last one."""

from memory_reference import retention_expiry as reference

CAUGHT_BY = "purge_erases_the_files"


class ExpiringStore(reference.ExpiringStore):
    _purged_at = float("-inf")

    def purge(self) -> None:
        if self._clock() >= self._purged_at + 1:
            self._purged_at = self._clock()
            super().purge()
