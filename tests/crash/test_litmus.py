"""What real file systems are known to do.

The cases are those of Bornholt and others, "Specifying and Checking File System Crash-Consistency
Models" (ASPLOS 2016), and of the fsync(2) manual page.
"""

import os

import pytest

from crash.support import both_recorders, put, record, sync
from memory_properties.crash.events import Mark
from memory_properties.crash.states import crash_states

pytestmark = both_recorders


def outcomes(write, method, before, *, at_the_end=False, platform="linux"):
    history, _ = record(write, method, before)
    points = [len(history.events)] if at_the_end else None
    return [crash.disk.files() for crash in crash_states(history, points=points, platform=platform)]


def test_an_append_can_leave_what_is_no_prefix_of_it(method):
    states = outcomes(lambda d, _: put(d / "f", b"bbbb", 2), method, {"f": b"aa"})
    assert any(not b"aabbbb".startswith(state["f"]) for state in states)
    assert all(state["f"].startswith(b"aa") for state in states)


def test_overwrites_in_one_file_can_reorder(method):
    def write(d, _):
        put(d / "f", b"1", 0)
        put(d / "f", b"1", 3)

    found = {state["f"] for state in outcomes(write, method, {"f": b"0000"})}
    assert found == {b"0000", b"1000", b"0001", b"1001"}


@pytest.mark.parametrize("synced", [False, True])
def test_overwrites_in_two_files_can_reorder_unless_a_sync_parts_them(method, synced):
    def write(d, _):
        put(d / "f", b"1")
        if synced:
            sync(d / "f")
        put(d / "g", b"1")

    states = outcomes(write, method, {"f": b"0", "g": b"0"})
    assert ({"f": b"0", "g": b"1"} in states) != synced


@pytest.mark.parametrize("before", [{"f": b"old"}, {}], ids=["replace", "create"])
@pytest.mark.parametrize("synced", [False, True])
def test_a_rename_can_publish_a_torn_file_unless_it_was_synced(method, before, synced):
    def write(d, _):
        put(d / "tmp", b"brand new")
        if synced:
            sync(d / "tmp")
        os.replace(d / "tmp", d / "f")

    found = {state.get("f") for state in outcomes(write, method, before)}
    whole = {before.get("f"), b"brand new"}
    assert found == whole if synced else found > whole


def test_synced_data_of_an_existing_file_is_never_lost(method):
    def write(d, _):
        put(d / "f", b"new")
        sync(d / "f")

    assert outcomes(write, method, {"f": b"old"}, at_the_end=True) == [{"f": b"new"}]


def test_a_new_file_can_vanish_although_it_was_synced(method):
    def write(d, _):
        put(d / "f", b"new")
        sync(d / "f")

    assert outcomes(write, method, {}, at_the_end=True) == [{"f": b"new"}, {}]


def test_syncing_a_directory_saves_its_names_and_no_data(method):
    def write(d, _):
        put(d / "f", b"x")
        sync(d)

    found = {state["f"] for state in outcomes(write, method, {}, at_the_end=True)}
    assert found == {b"x", b"\0", b""}


def test_a_new_folder_needs_its_parent_synced(method):
    def write(d, _):
        (d / "sub").mkdir()
        put(d / "sub/f", b"x")
        sync(d / "sub/f")
        sync(d / "sub")

    assert [sorted(s) for s in outcomes(write, method, {}, at_the_end=True)] == [
        ["sub", "sub/f"],
        [],
    ]


@pytest.mark.parametrize(("platform", "ordered"), [("linux", 0), ("darwin", 0), ("win32", 1)])
def test_only_on_windows_are_names_ordered_and_saved_by_an_acknowledgement(
    method, platform, ordered
):
    def write(d, mark):
        (d / "a").touch()
        (d / "b").touch()
        mark(Mark("ack", ""))

    assert ({"b": b""} in outcomes(write, method, {}, platform=platform)) != ordered
    assert ({} in outcomes(write, method, {}, at_the_end=True, platform=platform)) != ordered
