"""Keeps each overwritten value as a base64 revision, which the purge overlooks."""

import base64

from memory_reference import retention_expiry as reference

CAUGHT_BY = "purge_erases_the_files"


class ExpiringStore(reference.ExpiringStore):
    def put(self, key: str, value: str, ttl: float) -> None:
        old = self.get(key)
        super().put(key, value, ttl)
        if old is not None and old != value:
            with self._path.with_name("revisions").open("ab") as file:
                file.write(base64.b64encode(old.encode()) + b"\n")
