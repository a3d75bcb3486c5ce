"""Lists keys with LIKE, where the user "a_" matches "a1".

Reported in langchain-ai/langgraph#8300.
"""

import sqlite3
from pathlib import Path
from typing import Any

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "owners_never_see_each_other"


class ScopedStore(reference.ScopedStore):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._index = sqlite3.connect(directory / "index.db", isolation_level=None)
        self._index.execute("PRAGMA synchronous = OFF")
        self._index.execute("CREATE TABLE IF NOT EXISTS keys (app, user, key)")

    def put(self, caller: Caller, key: str, value: Any) -> None:
        super().put(caller, key, value)
        self._index.execute("INSERT INTO keys VALUES (?, ?, ?)", (caller.app, caller.user, key))

    def keys(self, caller: Caller) -> list[str]:
        query = "SELECT key FROM keys WHERE app = ? AND user LIKE ?"
        indexed = {key for (key,) in self._index.execute(query, (caller.app, caller.user))}
        return list(indexed.union(super().keys(caller)))

    def forget(self, caller: Caller) -> None:
        super().forget(caller)
        self._index.execute(
            "DELETE FROM keys WHERE app = ? AND user = ?", (caller.app, caller.user)
        )

    def close(self) -> None:
        self._index.close()
