"""Stages the raw record in a SQLite file that is deleted before the call returns."""

import json
import sqlite3
from contextlib import closing
from typing import Any

from memory_reference import refused_fields as reference

CAUGHT_BY = "never_stores_refused_fields"


class Notebook(reference.Notebook):
    def save(self, record: dict[str, Any]) -> None:
        staged = self._path.with_name("incoming.db")
        with closing(sqlite3.connect(staged, isolation_level=None)) as database:
            database.execute("PRAGMA synchronous = OFF")
            database.execute("CREATE TABLE incoming (record)")
            database.execute("INSERT INTO incoming VALUES (?)", (json.dumps(record),))
        super().save(record)
        staged.unlink()
