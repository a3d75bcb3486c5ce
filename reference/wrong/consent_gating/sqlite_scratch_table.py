"""Passes each statement through a SQLite file that is deleted before the call returns."""

import sqlite3
from contextlib import closing

from memory_reference import consent_gating as reference
from memory_reference.consent_gating import Kind

CAUGHT_BY = "never_writes_without_consent"


class ConsentMemory(reference.ConsentMemory):
    def hear(self, key: str, value: str, kind: Kind) -> None:
        scratch = self._path.with_name("scratch.db")
        with closing(sqlite3.connect(scratch, isolation_level=None)) as database:
            database.execute("PRAGMA synchronous = OFF")
            database.execute("CREATE TABLE heard AS SELECT ? AS value", (value,))
        scratch.unlink()
        super().hear(key, value, kind)
