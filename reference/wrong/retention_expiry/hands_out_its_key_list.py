"""Gives every caller the same list of keys until the live keys change."""

from memory_reference import retention_expiry as reference

CAUGHT_BY = "values_are_copied"


class ExpiringStore(reference.ExpiringStore):
    _cache: tuple[frozenset[str], list[str]] | None = None

    def keys(self) -> list[str]:
        live = frozenset(self._live())
        if self._cache is None or self._cache[0] != live:
            self._cache = (live, list(live))
        return self._cache[1]
