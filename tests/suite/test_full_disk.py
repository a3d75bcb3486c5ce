"""A temporary folder without room is the machine's fault, and never the store's."""

import errno
import shutil
from types import SimpleNamespace

import pytest

from memory_properties import UsageError, reset
from memory_reference.reset import SessionMemory


class OutOfRoom(SessionMemory):
    def record(self, text):
        raise OSError(errno.ENOSPC, "No space left on device")


def with_free(megabytes, factory, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=megabytes * 2**20))
    return reset.check(factory, profile="quick", seed=0)


def test_a_failure_on_a_nearly_full_disk_is_an_error_with_a_remedy(monkeypatch):
    report = with_free(10, OutOfRoom, monkeypatch)
    assert (report.verdict, report.failures) == ("error", [])
    assert "10 MB free" in str(report)
    assert "TMPDIR" in str(report)


@pytest.mark.slow
def test_a_pass_there_still_counts(monkeypatch):
    assert with_free(10, SessionMemory, monkeypatch).verdict == "pass"


def test_with_room_the_same_failure_is_the_stores(monkeypatch):
    assert with_free(1000, OutOfRoom, monkeypatch).verdict == "fail"


def test_with_no_room_at_all_the_check_is_refused(monkeypatch):
    with pytest.raises(UsageError, match="TMPDIR"):
        with_free(0, SessionMemory, monkeypatch)
