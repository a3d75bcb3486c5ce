"""`crash_test` on more operations than it can try in full. Work is counted, never timed."""

import math
import os

import pytest
from hypothesis import given

from crash.support import needs_strace, put, record, sync
from crash.test_states import BEFORE, programs, running, thorough_enough
from memory_properties.crash import (
    CannotRecord,
    CrashFailure,
    CrashSummary,
    crash_test,
    in_process,
    strace,
)
from memory_properties.crash.events import Disk, Entry, Folder, History, Mark, Sync, Write
from memory_properties.crash.plan import ALWAYS_IN_FULL, plan
from memory_properties.crash.states import crash_states

PROMISE = Mark("ack", "promise")
SHAPES = {
    "appends": lambda n: [Write(1, 4 * n, b"line")],
    "promised appends": lambda n: [Write(1, 4 * n, b"line"), PROMISE],
    "synced appends": lambda n: [Write(1, 4 * n, b"line"), Sync(1), PROMISE],
    "files": lambda n: [Entry("create", n + 2, None, (0, f"f{n}")), Write(n + 2, 0, b"line")],
    "renames": lambda n: [Entry("rename", 1, (0, str(n)), (0, str(n + 1)))],
}


def repeated(shape, times):
    events = tuple(event for n in range(times) for event in SHAPES[shape](n))
    return History(Disk({0: Folder(), 1: b""}, {(0, "0"): 1}), events)


def tried(history, effort):
    return list(plan(history, "linux", effort).crashes(atomic_sectors=False))


@thorough_enough
@given(programs)
def test_a_short_history_is_tried_in_full_whatever_the_effort(program):
    history, _ = record(running(program), before=BEFORE)
    assert tried(history, 1e-9) == list(crash_states(history, platform="linux"))
    assert not plan(history, "linux", 1e-9).left_out


@pytest.mark.parametrize("shape", SHAPES)
def test_endless_effort_leaves_nothing_out(shape):
    history = repeated(shape, ALWAYS_IN_FULL + 1)
    assert plan(history, "linux", 1e-9).left_out
    assert not plan(history, "linux", math.inf).left_out
    assert tried(history, math.inf) == list(crash_states(history, platform="linux"))


@pytest.mark.parametrize("shape", SHAPES)
def test_a_longer_history_gets_no_more_states(shape):
    shorter, longer = (len(tried(repeated(shape, times), 0.05)) for times in (1_000, 10_000))
    assert 5 < longer <= shorter < 1_000


def test_the_sample_is_repeatable_and_has_each_kind_of_crash_in_each_quarter():
    history = repeated("promised appends", 1_000)
    crashes = tried(history, 0.2)
    assert crashes == tried(history, 0.2)
    found = {(len(it.history.events) // 500, it.power_loss, bool(it.torn)) for it in crashes}
    kinds = [(False, False), (True, False), (True, True)]
    assert found >= {(quarter, *kind) for quarter in range(4) for kind in kinds}


def test_the_sample_holds_only_states_that_a_full_search_has():
    def outcomes(crashes):
        return {(len(it.history.marks()), it.disk.data(1)) for it in crashes}

    history = repeated("promised appends", 60)
    assert outcomes(tried(history, 0.02)) < outcomes(crash_states(history, platform="linux"))


def line(number):
    return b"%04d\n" % number


def run_log(*, unsynced=None, compacts=None, renames=False, effort=0.05):
    """A thousand synced appends, with a mistake at the numbers given."""

    def write(directory, promise):
        with open(directory / "log", "ab", buffering=0) as log:
            for number in range(1_000):
                if number == compacts:
                    log.truncate(0)
                    log.write(b"".join(map(line, range(number))))
                log.write(line(number))
                if number != unsynced:
                    os.fsync(log)
                promise("appended")
        if renames:
            os.rename(directory / "log", directory / "archive")
            promise("archived")

    def check(directory, promises):
        archived = "archived" in promises or (directory / "archive").exists()
        data = (directory / ("archive" if archived else "log")).read_bytes()
        return data.count(b"\n") >= promises.count("appended")

    return crash_test(write, check, setup=lambda d: put(d / "log", b""), effort=effort)


@needs_strace
@pytest.mark.parametrize(
    ("mistake", "story"),
    [
        ({"unsynced": 437}, "lost: the file was not synced"),
        ({"compacts": 611}, "truncate log"),
        ({"renames": True}, "lost: its directory was not synced"),
    ],
)
def test_one_mistake_in_a_thousand_calls_is_found(mistake, story):
    with pytest.raises(CrashFailure, match=story):
        run_log(**mistake)


@pytest.mark.filterwarnings("error")
def test_a_pass_on_a_sample_says_what_was_left_out(caplog):
    summary = run_log()
    assert summary.states < 1_000
    assert "of 3,001 points" in summary.left_out
    assert summary.left_out in caplog.text


def test_a_full_pass_says_nothing(caplog):
    summary = crash_test(lambda d, _: put(d / "f", b"x"), lambda d, _: True)
    assert summary == CrashSummary(summary.states, "in-process")
    assert not caplog.text


@pytest.mark.parametrize("effort", [0, -1, math.nan])
def test_an_effort_that_is_not_positive_is_refused(effort):
    with pytest.raises(ValueError, match="effort"):
        run_log(effort=effort)


def recorder_of_many_files(monkeypatch):
    def write(directory, promise):
        for number in range(10):
            put(directory / str(number), b"x")
        sync(directory)
        promise("named")

    def check(directory, promises):
        return not promises or len(os.listdir(directory)) == 10

    monkeypatch.setattr(in_process, "MANY", 5)
    return crash_test(write, check).recorder


@needs_strace
def test_many_files_are_left_to_strace(monkeypatch):
    assert recorder_of_many_files(monkeypatch) == "strace"


def test_many_files_need_no_strace(monkeypatch):
    monkeypatch.setattr(strace, "installed", lambda: False)
    assert recorder_of_many_files(monkeypatch) == "in-process"


@needs_strace
def test_many_files_are_recorded_where_strace_cannot_attach(monkeypatch):
    def refuse(log, fault):
        raise CannotRecord("strace could not attach.")

    monkeypatch.setattr(strace, "_attached", refuse)
    assert recorder_of_many_files(monkeypatch) == "in-process"
