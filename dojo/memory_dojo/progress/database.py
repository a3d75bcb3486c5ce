"""The SQLite file. One that is not ours, not whole or not of this version is never written to."""

import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import astuple
from pathlib import Path

from memory_dojo.progress.record import Record

VARIABLE = "MEMORY_KATAS_PROGRESS_DB"
VERSION = 1
APPLICATION_ID = b"Kata"  # SQLite keeps it at byte 68 of the file, for telling whose a file is.

# Every column is a bounded integer, so the file itself refuses code, paths, names and any text.
SCHEMA = """CREATE TABLE progress (
    kata INTEGER PRIMARY KEY CHECK (kata BETWEEN 0 AND 99),
    passed INTEGER NOT NULL CHECK (passed IN (0, 1)),
    attempts INTEGER NOT NULL CHECK (typeof(attempts) = 'integer' AND attempts >= 0),
    hinted INTEGER NOT NULL CHECK (hinted IN (0, 1)),
    revealed INTEGER NOT NULL CHECK (revealed IN (0, 1)),
    first_seen INTEGER NOT NULL CHECK (typeof(first_seen) = 'integer'),
    last_seen INTEGER NOT NULL CHECK (typeof(last_seen) = 'integer')
)"""
COLUMNS = "kata, passed, attempts, hinted, revealed, first_seen, last_seen"

Change = tuple[int, Callable[[Record], Record]]  # A kata's number, and what happens to its row.

_REASONS = {
    sqlite3.SQLITE_BUSY: "is locked by another program",
    sqlite3.SQLITE_READONLY: "is read-only",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened",
    sqlite3.SQLITE_FULL: "is on a full disk",
    sqlite3.SQLITE_IOERR: "cannot be read or written",
}


class Unusable(Exception):
    """The file cannot be used. The message is a sentence that names it and says why."""

    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(f"{path} {reason}.")


def location() -> Path:
    if chosen := os.environ.get(VARIABLE):
        return Path(os.path.expanduser(chosen)).absolute()
    from platformdirs import user_data_path

    return user_data_path("memory-katas", appauthor=False) / "progress.db"


def read(path: Path, wait: float) -> dict[int, Record]:
    """Every row. Reading makes no file."""
    with _explained(path):
        if not path.exists():
            return {}
        with _transaction(path, "DEFERRED", wait) as connection:
            return _rows(path, connection) or {}


def update(path: Path, changes: Iterable[Change], wait: float) -> None:
    with _explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        # The system would let root write regardless, but whoever set the mode meant it.
        if any(each.exists() and not each.stat().st_mode & 0o222 for each in (path, path.parent)):
            raise Unusable(path, "is read-only")
        # IMMEDIATE takes the lock before the read, so two terminals cannot count from the same row.
        with _transaction(path, "IMMEDIATE", wait) as connection:
            records = _rows(path, connection)
            if records is None:
                records = {}
                connection.execute(SCHEMA)
                connection.execute(f"PRAGMA application_id = {int.from_bytes(APPLICATION_ID)}")
                connection.execute(f"PRAGMA user_version = {VERSION}")
            for number, change in changes:
                records[number] = change(records.get(number, Record()))
                connection.execute(
                    f"REPLACE INTO progress ({COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)",
                    (number, *astuple(records[number])),
                )


def delete(path: Path) -> None:
    """Remove the file and its journals."""
    with _explained(path):
        # The file in our own data folder is ours, even if it is damaged beyond recognition.
        if os.environ.get(VARIABLE) or path.is_symlink():
            _require_ours(path)
        for suffix in ("-journal", "-wal", "-shm", ""):
            Path(os.path.realpath(path) + suffix).unlink(missing_ok=True)


def _require_ours(path: Path) -> None:
    """Judged from the header, since merely opening another program's database can change it."""
    if not path.exists():
        return
    if not path.is_file():
        raise Unusable(path, "is not a file")
    with path.open("rb") as file:
        header = file.read(72)
    if header and (header[:16], header[68:]) != (b"SQLite format 3\0", APPLICATION_ID):
        raise Unusable(path, "is damaged, or is not a progress file")


@contextmanager
def _transaction(path: Path, kind: str, wait: float) -> Iterator[sqlite3.Connection]:
    _require_ours(path)
    with closing(sqlite3.connect(path, timeout=wait, isolation_level=None)) as connection:
        connection.execute(f"BEGIN {kind}")
        yield connection
        connection.execute("COMMIT")


def _rows(path: Path, connection: sqlite3.Connection) -> dict[int, Record] | None:
    """None for a file that has no table yet."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        raise Unusable(path, f"is from a newer version of memory-katas (format {version})")
    if version == 0 and not connection.execute("SELECT 1 FROM sqlite_master").fetchall():
        return None
    if version != VERSION or connection.execute("PRAGMA quick_check").fetchall() != [("ok",)]:
        raise Unusable(path, "is damaged")
    rows = connection.execute(f"SELECT {COLUMNS} FROM progress").fetchall()
    if not all(isinstance(value, int) for row in rows for value in row):
        raise Unusable(path, "is damaged")
    return {
        number: Record(bool(passed), attempts, bool(hinted), bool(revealed), first, last)
        for number, passed, attempts, hinted, revealed, first, last in rows
    }


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Unusable(path, f"cannot be used ({error.strerror})") from None
    except (sqlite3.Error, UnicodeDecodeError, OverflowError) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # The rest is a finer subdivision.
        raise Unusable(path, _REASONS.get(code, "is damaged")) from None
