"""The recorders see every way of writing a file, or say that they cannot."""

import ctypes
import errno
import mmap
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

from crash.support import both_recorders, needs_strace, put, record, sync, write_through
from memory_properties.crash import CannotRecord, strace
from memory_properties.crash.events import Sync, Write
from memory_properties.crash.ever_written import ever_written
from memory_properties.crash.recorder import Recorder
from memory_properties.crash.states import crash_states

POOL = ThreadPoolExecutor(1)


def with_pathlib(d):
    (d / "t").write_text("new")
    sync(d / "t")


def with_a_file_object(d):
    with os.fdopen(os.open(d / "t", os.O_WRONLY | os.O_CREAT), "w") as file:
        print("new", end="", file=file, flush=True)
        os.fsync(file)


def with_a_temporary_file(d):
    with tempfile.NamedTemporaryFile(dir=d) as file:
        file.write(b"new")
        file.flush()
        os.fdatasync(file.fileno())
        os.link(file.name, d / "t")


def with_a_copy(d):
    shutil.copyfile(d / "source", d / "t")
    sync(d / "t")


def with_dir_fd_and_dup(d):
    folder = os.open(d, os.O_RDONLY)
    first = os.open("t", os.O_WRONLY | os.O_CREAT, dir_fd=folder)
    second = os.dup(first)
    os.write(first, b"n")
    os.writev(second, [b"e", b"w"])
    os.fsync(second)
    for descriptor in (folder, first, second):
        os.close(descriptor)


def with_o_dsync(d):
    descriptor = os.open(d / "t", os.O_WRONLY | os.O_CREAT | os.O_APPEND | os.O_DSYNC)
    os.write(descriptor, b"new")
    os.close(descriptor)


def with_pwritev(d):
    write_through(d / "t", b"new", 0, mode=os.O_CREAT)


def with_a_read_in_between(d):
    put(d / "t", b"nxx")
    with open(d / "t", "r+b", buffering=0) as file:
        file.read(1)
        file.write(b"ew")
        os.fsync(file)


def with_an_older_thread(d):
    POOL.submit(with_pathlib, d).result()


def with_a_child(d):
    subprocess.run("printf n > u; printf ew >> u; mv u t; sync t", shell=True, cwd=d, check=True)


def with_a_nameless_file(d):
    with open(os.open(d, os.O_TMPFILE | os.O_WRONLY), "wb", buffering=0) as file:
        file.write(b"new")
        os.fsync(file)
        folder = os.open(d, os.O_RDONLY)
        os.link(f"/proc/self/fd/{file.fileno()}", "t", dst_dir_fd=folder)
        os.close(folder)


def with_ctypes(d):
    with open(d / "t", "wb", buffering=0) as file:
        file.write(b"new")
        ctypes.CDLL(None).fsync(file.fileno())


def with_sqlite(d):
    with closing(sqlite3.connect(d / "db", isolation_level=None)) as db:
        db.executescript(
            "PRAGMA secure_delete=ON; CREATE TABLE t (x); INSERT INTO t VALUES ('ab'||'cd')"
        )
        db.execute("DELETE FROM t")


PURE = [
    *(with_pathlib, with_a_file_object, with_a_temporary_file, with_a_copy),
    *(
        with_dir_fd_and_dup,
        with_o_dsync,
        with_pwritev,
        with_a_read_in_between,
        with_an_older_thread,
        with_a_nameless_file,
    ),
]
BEYOND_PYTHON = [with_a_child, with_ctypes]


def assert_replaces_atomically(draft, method):
    def write(d, _):
        draft(d)
        os.replace(d / "t", d / "f")

    POOL.submit(int).result()
    history, _ = record(write, method, {"f": b"old", "source": b"new"})
    assert {crash.disk.files()["f"] for crash in crash_states(history)} == {b"old", b"new"}
    lines = {event.line.partition(":")[0] for event in history.events if isinstance(event, Write)}
    assert lines <= {"test_recorders.py", "support.py"}


@both_recorders
@pytest.mark.parametrize("draft", PURE)
def test_both_see_the_writes_syncs_and_lines_of_pure_python(method, draft):
    assert_replaces_atomically(draft, method)


@needs_strace
@pytest.mark.parametrize("draft", BEYOND_PYTHON)
def test_strace_sees_the_rest(draft):
    assert_replaces_atomically(draft, "strace")


@pytest.mark.parametrize("draft", [*BEYOND_PYTHON, with_sqlite])
def test_without_strace_the_rest_is_refused_with_a_remedy(draft, tmp_path, monkeypatch):
    monkeypatch.setattr(strace, "installed", lambda: False)
    with pytest.raises(CannotRecord, match=r"can be seen: it .*strace"):
        Recorder().record(lambda _: draft(tmp_path), tmp_path)


@needs_strace
def test_strace_is_chosen_only_when_it_is_needed(tmp_path):
    recorder = Recorder()
    recorder.record(lambda _: with_pathlib(tmp_path), tmp_path)
    assert recorder.method == "in-process"
    history = recorder.record(lambda _: with_sqlite(tmp_path), tmp_path)
    assert recorder.method == "strace"
    assert any(isinstance(event, Sync) and event.path == "db-journal" for event in history.events)


@both_recorders
def test_a_truncation_by_path_is_seen(method):
    history, _ = record(lambda d, _: os.truncate(d / "f", 1), method, {"f": b"old"})
    assert [(event.size, event.path) for event in history.events] == [(1, "f")]


@both_recorders
def test_a_writable_mapping_is_refused(method):
    def write(d, _):
        with open(d / "f", "r+b") as file, mmap.mmap(file.fileno(), 0) as memory:
            memory[:3] = b"new"

    with pytest.raises(CannotRecord, match="into memory"):
        record(write, method, {"f": b"old"})


@needs_strace
def test_a_recording_that_does_not_reproduce_the_directory_is_refused():
    code = "open(input(), 'w').write('unseen')"
    with subprocess.Popen([sys.executable, "-c", code], stdin=subprocess.PIPE, text=True) as older:
        with pytest.raises(CannotRecord, match="does not reproduce f"):
            record(lambda d, _: older.communicate(str(d / "f")), "strace")
        assert older.returncode == 0


@both_recorders
def test_the_directory_is_a_mount_of_its_own(method, tmp_path):
    def write(d, _):
        with tempfile.NamedTemporaryFile(dir=d.parent) as outside:
            os.rename(outside.name, d / "f")

    with pytest.raises(OSError, match=os.strerror(errno.EXDEV)):
        record(write, method)


@both_recorders
def test_each_fault_on_offer_really_happens(method):
    results = []

    def write(d, _):
        with open(d / "f", "wb", buffering=0) as file:
            try:
                results.append((file.write(b"abcd"), os.fsync(file)))
            except OSError:
                results.append("raised")

    expected = {"failed write": ("raised", b""), "failed sync": ("raised", b"abcd")}
    if method == "in-process":
        expected["short write"] = ((2, None), b"ab")
    seen = {}
    for fault in record(write, method)[0].faults:
        _, real = record(write, method, fault=fault)
        seen[fault.kind] = results[-1], real.files()["f"]
    assert seen == expected


@both_recorders
@pytest.mark.parametrize("rewrites", [False, True])
def test_writing_the_same_bytes_again_mends_a_failed_sync(method, rewrites):
    def write(d, _):
        put(d / "f", b"new")
        with suppress(OSError):
            sync(d / "f")
        if rewrites:
            put(d / "f", b"new")
        sync(d / "f")

    fault = next(it for it in record(write, method, {"f": b"old"})[0].faults if "sync" in it.kind)
    history, _ = record(write, method, {"f": b"old"}, fault)
    last = crash_states(history, points=[len(history.events)])
    assert ({crash.disk.files()["f"] for crash in last} == {b"new"}) == rewrites


def test_ever_written_keeps_what_was_split_overwritten_or_deleted(tmp_path):
    folders = [tmp_path / "store", tmp_path / "temp"]
    for folder in folders:
        folder.mkdir()

    def script():
        put(folders[0] / "f", b"sec")
        put(folders[0] / "f", b"ret", 3)
        put(folders[0] / "f", b"public")
        (folders[1] / "draft").write_text("draft text")
        (folders[1] / "draft").unlink()

    written = ever_written(script, folders)
    assert {version.data for version in written.versions} == {b"secret", b"public", b"draft text"}
    assert (written.names, written.unseen) == ({"f", "draft"}, None)


@needs_strace
def test_ever_written_sees_what_sqlite_erased(tmp_path):
    written = ever_written(lambda: with_sqlite(tmp_path), [tmp_path])
    assert b"abcd" not in (tmp_path / "db").read_bytes()
    assert any(b"abcd" in version.data for version in written.versions)


def test_ever_written_says_when_it_could_not_see(tmp_path, monkeypatch):
    monkeypatch.setattr(strace, "installed", lambda: False)
    assert "sqlite3" in ever_written(lambda: with_sqlite(tmp_path), [tmp_path]).unseen


def test_without_strace_ever_written_sees_a_file_that_never_had_a_name(tmp_path, monkeypatch):
    def spool():
        with tempfile.TemporaryFile(dir=tmp_path) as file:
            file.write(b"secret")

    monkeypatch.setattr(strace, "installed", lambda: False)
    written = ever_written(spool, [tmp_path])
    assert ([version.data for version in written.versions], written.unseen) == ([b"secret"], None)
