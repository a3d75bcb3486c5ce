"""Names a lock file after the key, so the key "../x" leaves the directory."""

import contextlib

from memory_reference import retention_expiry as reference

CAUGHT_BY = "stays_inside_its_directory"


class ExpiringStore(reference.ExpiringStore):
    def put(self, key: str, value: str, ttl: float) -> None:
        super().put(key, value, ttl)
        with contextlib.suppress(OSError, ValueError):
            (self._path.parent / f"./{key}.lock").touch()
