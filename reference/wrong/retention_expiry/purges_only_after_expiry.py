"""Keeps long values in a side file too, and clears that only if some entry has expired."""

from memory_reference import retention_expiry as reference

CAUGHT_BY = "purge_erases_the_files"


class ExpiringStore(reference.ExpiringStore):
    def put(self, key: str, value: str, ttl: float) -> None:
        super().put(key, value, ttl)
        if len(value) > 100:
            with self._path.with_suffix(".overflow").open("a", encoding="utf-8") as file:
                file.write(value)

    def purge(self) -> None:
        if self._live() != self._entries:
            self._path.with_suffix(".overflow").unlink(missing_ok=True)
        super().purge()
