"""Properties of the enumerator, on random programs that really run."""

import os
from contextlib import suppress

from hypothesis import example, given, settings
from hypothesis import strategies as st

from crash.support import needs_strace, put, record, sync
from memory_properties.crash.events import (
    Disk,
    Folder,
    History,
    Mark,
    Sync,
    Write,
    changed_span,
)
from memory_properties.crash.recorder import Recorder
from memory_properties.crash.states import crash_states

BEFORE = {"a": b"old a", "b": b"old b"}
names = st.sampled_from(["a", "b", "c", "sub/a"])
programs = st.lists(
    st.tuples(st.just("write"), names, st.integers(0, 5), st.integers(1, 6))
    | st.tuples(st.just("truncate"), names, st.integers(0, 8))
    | st.tuples(st.sampled_from(["rename", "link"]), names, names)
    | st.tuples(st.just("remove"), names)
    | st.tuples(st.just("sync"), names | st.sampled_from([".", "sub"]))
    | st.tuples(st.sampled_from(["mkdir", "rmdir"]), st.just("sub")),
    min_size=3,
    max_size=12,
)
thorough_enough = settings(max_examples=100, deadline=None, database=None)


def running(program, then=lambda directory: None):
    def write(d, mark):
        for number, (verb, name, *rest) in enumerate(program):
            with suppress(OSError):
                if verb == "write":  # Bytes of its own, and no hole, so that it shows exactly.
                    size = (d / name).stat().st_size if (d / name).exists() else 0
                    put(d / name, bytes([number + 1]) * rest[1], min(rest[0], size))
                elif verb == "truncate":
                    with open(d / name, "r+b") as file:
                        file.truncate(rest[0])
                elif verb == "sync":
                    sync(d / name)
                else:
                    getattr(os, verb)(d / name, *(d / other for other in rest))
        then(d)

    return write


def as_set(crashes):
    return {frozenset(crash.disk.files().items()) for crash in crashes}


def at_the_end(history, **options):
    return list(crash_states(history, points=[len(history.events)], **options))


@thorough_enough
@given(programs)
def test_the_state_with_nothing_lost_is_there_and_is_the_real_directory(program):
    history, real = record(running(program), before=BEFORE)
    whole = [crash for crash in at_the_end(history) if not crash.lost and not crash.torn]
    assert [crash.disk.files() for crash in whole] == [real.files()]


@thorough_enough
@given(programs, programs)
def test_synced_data_is_in_every_later_state(first, second):
    def write(d, mark):
        running(first)(d, mark)
        put(d / "kept", b"precious")
        sync(d / "kept")
        sync(d)
        mark(Mark("ack", ""))
        running(second)(d, mark)

    history, _ = record(write, before=BEFORE)
    later = [crash for crash in crash_states(history) if crash.history.marks()]
    assert {crash.disk.files().get("kept") for crash in later} == {b"precious"}


@thorough_enough
@given(programs)
@example([("mkdir", "sub"), ("rename", "a", "sub/a"), ("remove", "sub/a"), ("rmdir", "sub")])
def test_once_everything_is_synced_there_is_one_state(program):
    def sync_all(d):
        for path in [d, *d.rglob("*")]:
            sync(path)

    history, real = record(running(program, sync_all), before=BEFORE)
    assert as_set(at_the_end(history)) == {frozenset(real.files().items())}


@thorough_enough
@given(programs)
def test_crashing_only_before_syncs_misses_no_state(program):
    """With at most four operations, so that no bound hides any."""
    history, _ = record(running(program), before=BEFORE)
    changes = [at for at, event in enumerate(history.events) if not isinstance(event, Sync)]
    events = history.events[: changes[4]] if len(changes) > 4 else history.events
    cut_short = (History(history.base, events[:end]) for end in range(len(events) + 1))
    everywhere = as_set(crash for each in cut_short for crash in at_the_end(each))
    assert as_set(crash_states(History(history.base, events))) == everywhere


@thorough_enough
@given(programs)
def test_no_state_comes_twice_and_a_rename_never_loses_both_names(program):
    program = [
        op for op in program if op[0] not in ("remove", "rmdir") and op[:2] != ("rename", "a")
    ]
    history, _ = record(running(program), before=BEFORE)
    crashes = list(crash_states(history))
    assert len(as_set(crashes)) == len(crashes)
    assert all("a" in crash.disk.files() for crash in crashes)


@needs_strace
@settings(thorough_enough, max_examples=30)
@given(programs)
def test_the_recorders_agree(program):
    # A comparison cannot tell which of a file's several names a new link was made from.
    program = [op for op in program if op[0] != "link"] + [("link", "a", "z")]
    ours, theirs = (record(running(program), it, BEFORE)[0] for it in ("in-process", "strace"))
    assert as_set(crash_states(ours)) == as_set(crash_states(theirs))


def test_after_a_power_loss_the_files_of_a_lost_folder_are_not_seen_to_vanish(tmp_path):
    history, _ = record(running([("mkdir", "sub"), ("write", "sub/a", 0, 1), ("sync", "sub")]))
    for crash in at_the_end(history):
        start = crash.aftermath()
        assert Recorder().record(lambda mark: None, tmp_path, start).events == start.events


def one_file(*events):
    return History(Disk({0: Folder(), 1: b"......"}, {(0, "f"): 1}), events)


def contents(history, **options):
    return {crash.disk.data(1) for crash in at_the_end(history, **options)}


def test_a_torn_write_changes_no_byte_outside_its_range():
    torn = contents(one_file(Write(1, 1, b"abcd")))
    assert torn == {b"......", b".abcd.", b".a....", b".ab...", b".abc..", b"...cd."}


def test_a_write_can_tear_inside_a_character():
    assert b"......abcde\xc3" in contents(one_file(Write(1, 6, "abcdeéfghijklmnop".encode())))


def test_after_a_failed_sync_only_writing_again_saves_the_data():
    failed = (Write(1, 0, b"x"), Sync(1, failed=True))
    assert contents(one_file(*failed, Sync(1))) == {b"x.....", b"......"}
    assert contents(one_file(*failed, Write(1, 0, b"y"), Sync(1))) == {b"y....."}


def test_many_waiting_writes_give_few_states():
    history = one_file(*(Write(1, offset, b"x") for offset in range(200)))
    assert 400 < len(contents(history)) <= 5 * 200
    assert len(contents(history, width=5)) <= 5 * 6


@thorough_enough
@given(st.binary(max_size=8), st.binary(max_size=8), st.binary(max_size=8), st.binary(max_size=8))
def test_writing_the_changed_span_turns_old_into_new(head, one, other, tail):
    old, new = head + one + tail, head + other + tail
    start, end = changed_span(old, new)
    assert (old[:start] + new[start:end] + old[end:])[: len(new)] == new
    assert start >= len(head)
