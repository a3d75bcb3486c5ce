"""diskcache, made durable. By default it syncs neither each commit nor a large value's file."""

from pathlib import Path
from typing import Any

import diskcache  # type: ignore[import-untyped]
import orjson

NORMAL, FULL = 1, 2


class Checkpointer:
    encode, decode = staticmethod(orjson.dumps), staticmethod(orjson.loads)

    def __init__(self, directory: Path) -> None:
        self.cache = diskcache.Cache(
            directory,
            sqlite_synchronous=NORMAL,  # While it opens, which takes dozens of commits.
            sqlite_auto_vacuum=0,
            sqlite_secure_delete="OFF",
            sqlite_locking_mode="EXCLUSIVE",
            disk_min_file_size=2**30,  # Every value stays in SQLite.
            eviction_policy="none",
            cull_limit=0,
        )
        self.cache.reset("sqlite_synchronous", FULL, update=False)

    def save(self, state: dict[str, Any]) -> None:
        self.cache.set("state", self.encode(state))

    def load(self) -> Any:
        data = self.cache.get("state")
        return None if data is None else self.decode(data)

    def close(self) -> None:
        self.cache.close()
