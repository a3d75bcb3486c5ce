"""A sync counts for what the kernel would save, and for no more."""

import os
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crash.support import both_recorders, needs_strace, put, record, sync, write_through
from memory_properties.crash.events import Sync
from memory_properties.crash.states import crash_states, kills

# Without RWF_DSYNC a file is opened both with and without O_DSYNC, which only strace can follow.
mixing_recorders = (
    both_recorders
    if hasattr(os, "RWF_DSYNC")
    else pytest.mark.parametrize("method", [pytest.param("strace", marks=needs_strace)])
)


def outcomes(write, method, before):
    """What a power loss at the very end can leave."""
    history, _ = record(lambda directory, mark: write(directory), method, before)
    return [it.disk.files() for it in crash_states(history, points=[len(history.events)])]


def contents(write, method, before=b"......"):
    return {files["f"] for files in outcomes(write, method, {"f": before})}


@mixing_recorders
@pytest.mark.parametrize(
    ("arguments", "possible"),
    [
        ((b"z", 5), {b"a....z", b".....z"}),
        ((b"z", 0), {b"z....."}),
        ((b"a", 0), {b"a....."}),
        ((b"z", -1), {b"z....."}),
        ((b"z", 0, True), {b"a.....z", b"......z"}),
        ((b"z", 0, False, os.O_APPEND), {b"a.....z", b"......z"}),
    ],
)
def test_a_write_through_saves_its_own_bytes_only(method, arguments, possible):
    def write(d):
        put(d / "f", b"a")
        write_through(d / "f", *arguments)

    assert contents(write, method) == possible


@mixing_recorders
@settings(max_examples=20, deadline=None, database=None)
@given(st.integers(0, 5), st.integers(1, 4), st.integers(0, 5), st.integers(1, 4))
def test_an_earlier_write_never_shows_through_a_synced_one(method, start, size, offset, length):
    def write(d):
        put(d / "f", b"a" * size, start)
        write_through(d / "f", b"z" * length, offset)

    assert {it[offset : offset + length] for it in contents(write, method)} == {b"z" * length}


@both_recorders
def test_o_dsync_saves_the_new_size_and_no_kill_comes_before_that(method):
    def write(d):
        descriptor = os.open(d / "f", os.O_WRONLY | os.O_TRUNC | os.O_DSYNC)
        os.write(descriptor, b"new")
        os.close(descriptor)

    assert contents(write, method) == {b"new"}
    history, _ = record(lambda d, _: write(d), method, {"f": b"......"})
    assert isinstance(history.events[-1], Sync)
    assert list(kills(history, [len(history.events) - 1])) == []


@both_recorders
@pytest.mark.parametrize("name", ["f", "."])
def test_a_sync_that_the_kernel_refuses_saves_nothing(method, name):
    def write(d):
        put(d / "f", b"a")
        put(d / "g", b"")
        descriptor = os.open(d / name, os.O_PATH)
        with suppress(OSError):
            os.fsync(descriptor)
        os.close(descriptor)

    assert {"f": b"......"} in outcomes(write, method, {"f": b"......"})


@both_recorders
@pytest.mark.parametrize(("synced", "possible"), [("to", {"to/f"}), (".", {"f", "to/f"})])
def test_a_rename_between_folders_needs_the_new_one_synced(method, synced, possible):
    def write(d):
        (d / "to").mkdir()
        sync(d)
        os.rename(d / "f", d / "to" / "f")
        sync(d / synced)

    found = outcomes(write, method, {"f": b"data"})
    assert {path for files in found for path in files} - {"to"} == possible
