"""The progress file: its format, its refusals, and that it never gets in the way."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from memory_dojo.catalog import find_kata
from memory_dojo.progress import database, ledger

FORMAT_1 = Path(__file__).with_name("fixtures") / "progress-format-1.db"


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def files_beside(path):
    return {each.name: each.read_bytes() for each in path.parent.iterdir()}


@pytest.fixture
def db(learner):
    shutil.copyfile(FORMAT_1, learner.db)
    return learner.db


def test_a_file_of_format_1_is_read_and_added_to(learner, db, quick_verdicts):
    rows = [(True, 3, 100), (True, 5, 70), (True, 9, 30), (False, 2, 0), (False, 0, 0)]
    assert [learner.row(number) for number in range(1, 6)] == rows
    ((first, last),) = sql(db, "SELECT first_seen, last_seen FROM progress WHERE kata = 4")
    learner.solve(4)
    learner.kata("check", 4)
    assert learner.row(4) == (True, 3, 70)
    assert sql(db, "SELECT first_seen, last_seen > ? FROM progress WHERE kata = 4", last) == [
        (first, 1)
    ]


def test_a_new_file_has_format_1(learner):
    learner.kata("solution", 1, "--yes")
    for query in ("SELECT sql FROM sqlite_master", "PRAGMA user_version", "PRAGMA application_id"):
        assert sql(learner.db, query) == sql(f"{shutil.copy(FORMAT_1, '.')}", query)


@pytest.mark.parametrize("column", database.COLUMNS.split(", "))
@pytest.mark.parametrize("value", ["/home/ada/kata.py", b"def f(): ...", 0.5])
def test_no_column_can_hold_anything_typed(learner, column, value):
    learner.kata("solution", 1, "--yes")
    with pytest.raises(sqlite3.IntegrityError):
        sql(learner.db, f"UPDATE progress SET {column} = ?", value)


def test_the_file_is_in_the_users_data_folder_by_default(learner, tmp_path, monkeypatch):
    monkeypatch.delenv(database.VARIABLE)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    path = database.location()
    assert path.is_relative_to(tmp_path) and path.parent.name == "memory-katas"
    learner.kata("solution", 1, "--yes")
    path.write_bytes(path.read_bytes()[::-1])
    assert learner.kata("forget").status == 0  # There it is ours, however damaged.
    assert not path.exists()


def spoil_a_page(db):
    data = db.read_bytes()
    db.write_bytes(data[:4096] + b"\x55" * (len(data) - 4096))


def make_another_programs(db):
    db.unlink()
    sql(db, "CREATE TABLE notes (body TEXT)")


TROUBLES = {
    "read-only": lambda db: db.chmod(0o444),
    "newer version": lambda db: sql(db, "PRAGMA user_version = 2"),
    "damaged": spoil_a_page,
    "is damaged.": lambda db: os.truncate(db, 200),
    "damaged, or": lambda db: db.write_bytes(b"not a database\n" * 40),
    "not a progress file": make_another_programs,
    "locked": None,
}


@pytest.mark.parametrize("reason", TROUBLES)
def test_a_troubled_file_breaks_nothing_and_is_left_alone(
    learner, db, quick_verdicts, monkeypatch, reason
):
    monkeypatch.setattr(ledger, "FIRST_WAIT", 0.01)
    monkeypatch.setattr(ledger, "LATER_WAIT", 0.01)
    with closing(sqlite3.connect(db, isolation_level=None)) as other:
        (TROUBLES[reason] or (lambda db: other.execute("BEGIN EXCLUSIVE")))(db)
        before = files_beside(db)
        hint = learner.kata("hint", 1, "--yes")
        learner.solve(1)
        check, bare = learner.kata("check", 1, "--json"), learner.kata()
        assert learner.kata("list", "--json").json["katas"]
        assert files_beside(db) == before
    assert "Hint for" in hint.out and check.json["verdict"] == "pass" and "Kata 2: " in bare.out
    for outcome in (hint, check, bare):
        (line,) = [line for line in outcome.err.splitlines() if "Progress" in line]
        assert outcome.status == 0
        assert line.startswith("Progress was not saved") and reason in line


def test_a_place_where_no_file_can_be_breaks_nothing(learner, quick_verdicts, monkeypatch):
    for path in (learner.workspace.root, learner.file(1) / "progress.db"):
        monkeypatch.setenv(database.VARIABLE, str(path))
        outcome = learner.kata("check", 1)
        assert outcome.status == 1 and "Progress was not saved" in outcome.err


def test_what_a_lock_held_up_is_saved_with_the_next_change(learner, db, monkeypatch):
    monkeypatch.setattr(ledger, "FIRST_WAIT", 0.01)
    book = ledger.Ledger()
    with closing(sqlite3.connect(db, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        book.helped(find_kata("5"), "hint")
    assert book.trouble
    book.attempted(find_kata("5"), passed=True)
    assert (book.trouble, learner.row(5)) == (None, (True, 1, 70))


def test_several_terminals_at_once_lose_nothing(learner):
    script = """
import sys
from memory_dojo.catalog import find_kata
from memory_dojo.progress import ledger
ledger.FIRST_WAIT = 60  # However busy the machine is.
print(flush=True), sys.stdin.read()
for _ in range(10):
    ledger.Ledger().attempted(find_kata("1"), passed=False)
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    processes = [subprocess.Popen([sys.executable, "-c", script], **pipes) for _ in range(4)]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        process.stdin.close()
    for process in processes:
        with process:
            assert process.wait() == 0
    assert learner.row(1) == (False, 40, 0)


@pytest.mark.parametrize("reason", ["newer version", "damaged", "read-only"])
def test_forget_deletes_our_file_and_its_journal_and_no_work(learner, db, reason):
    TROUBLES[reason](db)
    Path(f"{db}-journal").write_bytes(b"left by a crash")
    assert learner.kata("forget").status == 0
    assert files_beside(db) == {}
    assert learner.file(1).exists() and learner.row(1) == (False, 0, 0)
    assert "no progress to forget" in learner.kata("forget").out


@pytest.mark.parametrize("reason", ["damaged, or", "not a progress file"])
def test_forget_leaves_a_file_that_is_not_ours(learner, db, reason):
    TROUBLES[reason](db)
    before = files_beside(db)
    outcome = learner.kata("forget", "--yes")
    assert outcome.status == 2 and "not deleted" in outcome.err
    assert files_beside(db) == before
