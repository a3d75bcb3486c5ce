"""The versions on which a verdict may depend."""

import platform
import sqlite3
from contextlib import closing
from functools import cache


@cache
def describe_sqlite() -> str:
    """Whether SQLite zeroes deleted text depends on how it was built."""
    with closing(sqlite3.connect(":memory:")) as database:
        (default,) = database.execute("PRAGMA secure_delete").fetchone()
    setting = ("off", "on", "fast")[default]
    return f"{sqlite3.sqlite_version}, with secure_delete {setting} by default"


@cache
def environment() -> dict[str, str]:
    from importlib.metadata import version  # Only here: it is slow to import.

    return {
        "system": platform.system(),
        "python": platform.python_version(),
        "memory-katas": version("memory-katas"),
        "hypothesis": version("hypothesis"),
        "sqlite": describe_sqlite(),
    }
