"""A read drops an expired entry from memory, so the purge sees no reason to save."""

from memory_reference import retention_expiry as reference

CAUGHT_BY = "purge_erases_the_files"


class ExpiringStore(reference.ExpiringStore):
    def get(self, key: str) -> str | None:
        value = super().get(key)
        if value is None:
            self._entries.pop(key, None)
        return value

    def purge(self) -> None:
        if self._live() != self._entries:
            super().purge()
